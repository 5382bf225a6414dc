package rig

import (
	"fmt"
	"testing"
)

// ClicksOn has the person click an element of the page in front with their real mouse, at a person's pace.
func (p *Person) ClicksOn(t testing.TB, page *Page, selector string) {
	t.Helper()
	at := page.Eval(fmt.Sprintf(`(async () => {
		for (let height; height !== innerHeight; await new Promise((resolve) => setTimeout(resolve, 100))) height = innerHeight;
		const {x, y, width, height} = document.querySelector(%q).getBoundingClientRect();
		const border = (outerWidth - innerWidth) / 2;
		return [screenX + border + x + width / 2, screenY + outerHeight - innerHeight - border + y + height / 2].map((n) => n.toFixed());
	})()`, selector)).([]any)
	p.Xdotool(t, "mousemove", at[0].(string), at[1].(string), "mousedown", "1", "sleep", "0.15", "mouseup", "1")
}
