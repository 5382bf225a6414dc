package flow

import (
	"cmp"
	"strings"

	"offstage/internal/page/act"
	"offstage/internal/page/pattern"
	"offstage/internal/wire"
)

var matchers = map[string]string{
	"visible": ".filter({ visible: true })).not.toHaveCount(0", "hidden": ".filter({ visible: true })).toHaveCount(0",
	"attached": ").not.toHaveCount(0", "detached": ").toHaveCount(0",
	"enabled": ".first()).toBeEnabled(", "disabled": ".first()).toBeDisabled(",
	"checked": ").toBeChecked(", "unchecked": ").not.toBeChecked(",
}

// expectations writes an assertion or a wait. Playwright's assertions wait too, so the two differ only in their arguments.
func (w writer) expectations() (statements []string) {
	if w.Args["soft"] == true {
		// A soft assertion of Playwright's fails the test in the end. One of ours is only recorded.
		return []string{`test.info().annotations.push({ type: "not checked", description: "a soft assertion" })`}
	}
	timeout := object{}.with("timeout", w.number("timeoutMs"))
	add := func(code string) { statements = append(statements, "await "+code) }
	state := func(locator, state string) {
		opening := "expect(" + locator + matchers[state]
		if !strings.HasSuffix(opening, "(") && len(timeout) > 0 {
			opening += ", "
		}
		add(opening + timeout.String() + ")")
	}
	on, isWait := w.locator(w.Text("target"), false), w.Tool == "browser_wait_for"

	if pause := w.number("timeMs"); pause != "" {
		add(w.page + "." + call("waitForTimeout", pause))
	}
	if source, flags, isRegex := pattern.Slashed(w.Text("url")); isRegex {
		add("expect(" + w.page + ")." + call("toHaveURL", call("new RegExp", literal(source), literal(flags)), timeout.String()))
	} else if w.Args["url"] != nil {
		add(call("expect.poll", "async () => "+w.page+".url()", timeout.String()) + "." + call("toContain", w.optional("url")))
	}
	switch text := w.optional("text"); {
	case text == "":
	case on == "" || isWait:
		state(w.locate(call("getByText", text), w.hasFrames), "visible")
	default:
		add("expect(" + on + ")." + call("toContainText", text, "{ ignoreCase: true, useInnerText: true }"))
	}
	if gone := w.optional("textGone"); gone != "" {
		state(w.locate(call("getByText", gone), false), "hidden")
	}
	if w.Args["value"] != nil {
		add(w.hasValue(on))
	}
	if w.Args["items"] != nil {
		add("expect(" + on + ")." + call("toContainText", call("inOrder", values("items", w.Args["items"])), "{ useInnerText: true }"))
	}
	isBare := w.Args["value"] == nil && w.Args["items"] == nil && (isWait || w.Args["text"] == nil)
	if on != "" && (isBare || w.Args["state"] != nil) {
		state(on, cmp.Or(w.Text("state"), "visible"))
	}
	if expression := w.optional("expression"); expression != "" {
		add(call("expect.poll", "async () => "+call("evaluate", w.page, expression)+".catch(String)", timeout.String()) + ".toBe(true)")
	}
	if w.Text("until") == "networkIdle" {
		add(w.page + `.waitForLoadState("networkidle")`)
	}
	return statements
}

func (w writer) hasValue(on string) string {
	wanted := w.optional("value")
	switch w.Elements[w.Text("target")].Control {
	case wire.Toggle:
		return "expect(" + on + ").toBeChecked({ checked: " + literal(act.MeansChecked(w.Text("value"))) + " })"
	case wire.Select:
		return "expect.poll(async () => " + on + ".evaluate((select) => [select.value, select.selectedOptions[0]?.label])).toContain(" + wanted + ")"
	case wire.Editor:
		return "expect(" + on + ").toHaveText(" + wanted + ")"
	}
	return "expect(" + on + ").toHaveValue(" + wanted + ")"
}
