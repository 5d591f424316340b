use super::*;

#[test]
fn the_last_lines_of_boxes_side_by_side_are_level() {
    let mut page = ScreenPage::new();
    for height in [60.0, 150.0] {
        page.boxed_column();
        page.add(Item::chart(height, |_, _| {}));
        page.add(Item::button("Drill it".into(), ()));
    }
    let layout = Layout::new(page, (800.0, 600.0), false);
    let [left, right] = [1, 3].map(|item| layout.items[item].place);
    assert!(left.right() < right.x);
    assert_eq!(left.y, right.y);
}
