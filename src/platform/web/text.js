// What the browser does better than the game's canvas: a field that takes an input method, and letters that our font lacks.
/* exported askFor, measureLetter, drawLetter */

/** The game goes on behind the field. @type {(question: string, text: string, then: (answer: string) => unknown) => void} */
function askFor(question, text, then) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("question"));
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const [label, cancel, ok] = dialog.querySelectorAll("span, button");
  label.textContent = question;
  cancel.textContent = pageWords("cancel");
  ok.textContent = pageWords("ok");
  field.value = text;
  let pasted = "";
  // The game must not get these too. It does get a key's release, since it saw the press that opened the field.
  dialog.onkeydown = dialog.oncopy = dialog.oncut = (/** @type {Event} */ event) => event.stopPropagation();
  dialog.onpaste = (event) => {
    event.stopPropagation();
    const whole = event.clipboardData?.getData("text") ?? "";
    // A field would lose its line ends, and is slow with a whole replay in it.
    if (whole.trim().includes("\n") || whole.length > 1000) {
      event.preventDefault();
      pasted = whole;
      dialog.close("ok");
    }
  };
  cancel.addEventListener("click", () => dialog.close(), { once: true });
  dialog.onclose = () => dialog.returnValue === "ok" && then(pasted || field.value);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  field.select();
}

const lettering = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));

/** In ems. @param {string} letter */
function measureLetter(letter) {
  lettering.font = "100px sans-serif";
  return lettering.measureText(letter).width / 100;
}

/** The opacity of each pixel of a square. @type {(letter: string, box: number[]) => Uint8Array} */
function drawLetter(letter, [size, side, left, baseline]) {
  lettering.canvas.width = lettering.canvas.height = side;
  lettering.font = `${size}px sans-serif`;
  lettering.fillText(letter, left, baseline);
  return Uint8Array.from(lettering.getImageData(0, 0, side, side).data.filter((_, place) => place % 4 === 3));
}
