package flow

import (
	"cmp"
	"fmt"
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

// expectations writes an assertion or a wait, and is nil for one that Playwright cannot judge as Offstage does.
func (w writer) expectations() (statements []string) {
	until := w.Text("until")
	isOfEditor := w.element().Control == wire.Editor || w.element().hasModel()
	if until == "appReady" || until == "hotUpdate" || w.Args["value"] != nil && isOfEditor {
		return nil
	}
	if pause := w.number("timeMs"); pause != "" {
		statements = append(statements, w.page+"."+call("waitForTimeout", pause))
	}
	if until == "networkIdle" {
		statements = append(statements, w.page+`.waitForLoadState("networkidle")`)
	}
	if checks := w.checks(); checks != nil {
		all := "async () => {\n  " + strings.Join(checks, ";\n  ") + ";\n}"
		statements = append(statements, call(map[bool]string{true: "softly", false: "eventually"}[w.Args["soft"] == true], all, w.number("timeoutMs")))
	}
	return statements
}

// checks are the conditions, which must hold at one moment. They are in Offstage's order, since the first that is not
// met decides whether a soft assertion is false or cannot be checked. Playwright's own matchers find text within words
// and count a transparent element as visible, so these ask helpers that judge as Offstage does.
func (w writer) checks() (checks []string) {
	if expression := w.optional("expression"); expression != "" {
		checks = append(checks, check(call("evaluate", w.page, expression), "toBe(true)"))
	}
	if url := w.optional("url"); url != "" {
		regex := call("new RegExp", call("patternOf", url), `"i"`)
		if _, _, isRegex := pattern.Slashed(w.Text("url")); isRegex {
			regex = regExp(w.Text("url"))
		}
		checks = append(checks, check(w.page+".url()", call("toMatch", regex)))
	}
	isBare := w.Args["value"] == nil && w.Args["items"] == nil && (w.isWait() || w.Args["text"] == nil)
	if w.Args["target"] != nil && (isBare || w.Args["state"] != nil || w.Args["count"] != nil) {
		checks = append(checks, w.hasState(cmp.Or(w.Text("state"), "visible")))
	}
	checks = append(checks, w.texts()...)
	if wanted := w.optional("value"); wanted != "" {
		if w.element().Control == wire.Toggle {
			wanted = literal(fmt.Sprint(act.MeansChecked(w.Text("value"))))
		}
		checks = append(checks, check(call("heldBy", w.page, w.locators(), wanted), call("toBe", wanted)))
	}
	if w.Args["items"] != nil {
		checks = append(checks, check(call("textsOf", w.page, w.locators()), w.matchesTexts(values("items", w.Args["items"]))))
	}
	return checks
}

func check(asked, matcher string) string { return "expect(await " + asked + ")." + matcher }

func (w writer) isWait() bool { return w.Tool == "browser_wait_for" }

func (w writer) matchesTexts(list string) string {
	matching := map[bool]string{true: "exactly", false: "inOrder"}[w.Args["exact"] == true]
	return call("toContainEqual", call("expect.stringMatching", call(matching, list)))
}

func (w writer) texts() (checks []string) {
	inPage := call("pageTexts", w.page)
	switch text := w.optional("text"); {
	case text == "":
	case w.Args["target"] != nil && !w.isWait():
		checks = append(checks, check(call("textsOf", w.page, w.locators()), w.matchesTexts("["+text+"]")))
	case w.Args["exact"] == true:
		locate := "(frame) => [frame." + call("getByText", text, "{ exact: true }") + "]"
		checks = append(checks, check(call("countOf", w.page, locate, `"isSeen"`), "not.toBe(0)"))
	default:
		checks = append(checks, check(inPage, w.matchesTexts("["+text+"]")))
	}
	if gone := w.optional("textGone"); gone != "" {
		checks = append(checks, check(inPage, "not."+w.matchesTexts("["+gone+"]")))
	}
	return checks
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
		return check(call("isChecked", w.page, w.locators()), call("toBe", literal(state == "checked")))
	}
	property := counted[state].property
	// To a wait, whatever has a box is visible.
	if w.isWait() && (state == "visible" || state == "hidden") {
		property = `"hasBox"`
	}
	matcher := "not.toBe(0)"
	if count := w.number("count"); count != "" || counted[state].wantsNone {
		matcher = call("toBe", cmp.Or(count, "0"))
	}
	return check(call("countOf", w.page, w.locators(), property), matcher)
}
