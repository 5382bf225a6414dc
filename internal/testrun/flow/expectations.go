package flow

import (
	"cmp"
	"strings"

	"offstage/internal/page/act"
	"offstage/internal/page/pattern"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// counted gives, for a state, the property of the matches that count, and whether there must be none.
var counted = map[string]struct {
	property  string
	wantsNone bool
}{
	"visible": {`"isSeen"`, false}, "hidden": {`"isSeen"`, true}, "attached": {"", false}, "detached": {"", true},
	"enabled": {`"isEnabled"`, false}, "disabled": {`"isDisabled"`, false},
}

// expectations writes an assertion or a wait. Playwright's own matchers find text within words and count a transparent
// element as visible, so most are polls of helpers that judge as Offstage does.
func (w writer) expectations() (statements []string) {
	if pause := w.number("timeMs"); pause != "" {
		statements = append(statements, w.page+"."+call("waitForTimeout", pause))
	}
	if source, flags, isRegex := pattern.Slashed(w.Text("url")); isRegex {
		statements = append(statements, w.poll(w.page+".url()", call("toMatch", call("new RegExp", literal(source), literal(flags)))))
	} else if w.Args["url"] != nil {
		statements = append(statements, w.poll(w.page+".url()", call("toMatch", call("new RegExp", call("patternOf", w.optional("url")), `"i"`))))
	}
	statements = append(statements, w.texts()...)
	if w.Args["value"] != nil {
		statements = append(statements, w.hasValue(w.locator(w.Text("target"), false)))
	}
	isBare := w.Args["value"] == nil && w.Args["items"] == nil && (w.isWait() || w.Args["text"] == nil)
	if w.Args["target"] != nil && (isBare || w.Args["state"] != nil || w.Args["count"] != nil) {
		statements = append(statements, w.hasState(cmp.Or(w.Text("state"), "visible")))
	}
	if expression := w.optional("expression"); expression != "" {
		statements = append(statements, w.poll(call("evaluate", w.page, expression)+".catch(String)", "toBe(true)"))
	}
	if w.Text("until") == "networkIdle" {
		statements = append(statements, w.page+`.waitForLoadState("networkidle")`)
	}
	for i := range statements {
		statements[i] = "await " + statements[i]
	}
	return statements
}

// softly writes a soft assertion, which fails a flow only if it cannot be checked. expect.soft would fail the test
// whenever it is false.
func (w writer) softly() string {
	var needs []string
	if expression := w.optional("expression"); expression != "" {
		needs = append(needs, "await "+call("evaluate", w.page, expression))
	}
	isOfField := w.Args["value"] != nil || strings.HasSuffix(w.Text("state"), "checked")
	isOfOne := isOfField || w.Args["text"] != nil || w.Args["items"] != nil
	if w.Args["target"] != nil {
		seen := "await " + call("countOf", w.page, w.locators(), `"isSeen"`)
		if isOfOne {
			seen = "expect(" + seen + `, "The target must not be ambiguous.").toBeLessThan(2)`
		}
		needs = append(needs, seen)
	}
	if isOfField {
		needs = append(needs, "expect(await "+call("countOf", w.page, w.locators(), `"isNoField"`)+`, "The target must be a field.").toBe(0)`)
	}
	function := func(statements []string) string {
		if statements == nil {
			return ""
		}
		return "async () => { " + strings.Join(statements, "; ") + "; }"
	}
	return "await " + call("softly", function(w.expectations()), function(needs))
}

func (w writer) isWait() bool { return w.Tool == "browser_wait_for" }

// poll waits for a value to satisfy a matcher. A page that is being replaced cannot be asked, so an error is tried again.
func (w writer) poll(asked, matcher string) string {
	timeout := object{}.with("timeout", cmp.Or(w.number("timeoutMs"), "5000"))
	return "expect(async () => expect(await " + asked + ")." + matcher + ").toPass(" + timeout.String() + ")"
}

func (w writer) texts() (statements []string) {
	matching := map[bool]string{true: "exactly", false: "inOrder"}[w.Args["exact"] == true]
	inPage, inTarget := call("pageText", w.page), call("textOf", w.page, w.locators())
	switch text := w.optional("text"); {
	case text == "":
	case w.Args["target"] != nil && !w.isWait():
		statements = append(statements, w.poll(inTarget, call("toMatch", call(matching, "["+text+"]"))))
	case w.Args["exact"] == true:
		locate := "(frame) => [frame." + call("getByText", text, "{ exact: true }") + "]"
		statements = append(statements, w.poll(call("countOf", w.page, locate, `"isSeen"`), "not.toBe(0)"))
	default:
		statements = append(statements, w.poll(inPage, call("toMatch", call("inOrder", "["+text+"]"))))
	}
	if gone := w.optional("textGone"); gone != "" {
		statements = append(statements, w.poll(inPage, call("not.toMatch", call("inOrder", "["+gone+"]"))))
	}
	if w.Args["items"] != nil {
		statements = append(statements, w.poll(inTarget, call("toMatch", call(matching, values("items", w.Args["items"])))))
	}
	return statements
}

// locators is a function that gives a frame's locators for a check's target: by whole names, and failing that by parts.
func (w writer) locators() string {
	parsed, _ := target.Parse(w.Text("target"))
	whole, part := "frame."+locatorChain(parsed.Selector, true), "frame."+locatorChain(parsed.Selector, false)
	if whole == part {
		return "(frame) => [" + whole + "]"
	}
	return "(frame) => [" + whole + ", " + part + "]"
}

func (w writer) hasState(state string) string {
	if strings.HasSuffix(state, "checked") {
		return "expect(" + w.locator(w.Text("target"), false) + ").toBeChecked({ checked: " + literal(state == "checked") + " })"
	}
	if w.isWait() && (state == "visible" || state == "hidden") {
		// To a wait, whatever has a box is visible.
		shown := w.locator(w.Text("target"), false) + ".filter({ visible: true }).count()"
		return w.poll(shown, map[bool]string{true: "toBe(0)", false: "not.toBe(0)"}[state == "hidden"])
	}
	matcher := "not.toBe(0)"
	if count := w.number("count"); count != "" || counted[state].wantsNone {
		matcher = call("toBe", cmp.Or(count, "0"))
	}
	return w.poll(call("countOf", w.page, w.locators(), counted[state].property), matcher)
}

func (w writer) hasValue(on string) string {
	wanted := w.optional("value")
	switch w.Elements[w.Text("target")].Control {
	case wire.Toggle:
		return "expect(" + on + ").toBeChecked({ checked: " + literal(act.MeansChecked(w.Text("value"))) + " })"
	case wire.Select:
		return w.poll(on+".evaluate((select) => [select.value, select.selectedOptions[0]?.label])", call("toContain", wanted))
	case wire.Editor:
		return "expect(" + on + ").toHaveText(" + wanted + ")"
	}
	return "expect(" + on + ").toHaveValue(" + wanted + ")"
}
