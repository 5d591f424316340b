// What the page itself says. The game's own words are in src/words, but some of these are needed when it cannot start.

/** @param {"ok" | "cancel" | "copy" | "needsWebGl" | "tooOld" | "cannotStart"} name */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function pageWords(name) {
  "use strict";

  const versions = "Safari 16.4, Firefox 113, Chrome 91";
  const words = {
    en: {
      ok: "OK",
      cancel: "Cancel",
      copy: "Copy this text",
      needsWebGl: "Fangkuai needs WebGL, which this browser lacks or has turned off.",
      tooOld: `This browser is too old for Fangkuai. It needs one of these, or newer: ${versions}.`,
      cannotStart: "Fangkuai could not start.",
    },
    zh: {
      ok: "确定",
      cancel: "取消",
      copy: "请复制这段文字",
      needsWebGl: "游戏需要 WebGL，但浏览器不支持或已将其关闭。",
      tooOld: `这个浏览器太旧，无法运行游戏。至少需要：${versions}。`,
      cannotStart: "游戏无法启动。",
    },
    ja: {
      ok: "OK",
      cancel: "キャンセル",
      copy: "この文字列をコピーしてください",
      needsWebGl: "Fangkuai には WebGL が必要です。このブラウザでは使えないか、オフになっています。",
      tooOld: `このブラウザは古すぎます。次のバージョン以降が必要です：${versions}。`,
      cannotStart: "Fangkuai を起動できませんでした。",
    },
    es: {
      ok: "Aceptar",
      cancel: "Cancelar",
      copy: "Copia este texto",
      needsWebGl: "Fangkuai necesita WebGL, que este navegador no tiene o ha desactivado.",
      tooOld: `Este navegador es demasiado antiguo para Fangkuai. Hace falta uno de estos, o más nuevo: ${versions}.`,
      cannotStart: "Fangkuai no pudo arrancar.",
    },
  };
  // Once the game runs, the page is in the game's language.
  const asked = new URLSearchParams(location.search.toLowerCase()).get("lang") ?? navigator.language;
  const lang = document.getElementById("loading") ? asked : document.documentElement.lang;
  const known = Object.entries(words).find(([code]) => lang.startsWith(code));
  return (known?.[1] ?? words.en)[name];
}
