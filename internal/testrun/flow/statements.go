package flow

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/page/act"
	"offstage/internal/page/input"
	"offstage/internal/page/pattern"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

var (
	testID       = regexp.MustCompile(`^\[data-testid="([^"\\]*)"\]$`)
	hasExactText = regexp.MustCompile(`:has-exact-text(\((?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\))`)
)

// maxKeys is the longest text that is typed key by key.
const maxKeys = 200

// writer writes one step for the page that it is about.
type writer struct {
	Step
	page string
}

func (e *exporter) statements(step Step) (statements []string) {
	w := writer{Step: step, page: "page"}
	if tab := w.number("tab"); tab != "" {
		w.page, e.hasTabs = "(await tabs("+tab+"))", true
	}
	switch step.Tool {
	case "browser_handle_dialog":
		return []string{e.answer(w)}
	case "browser_assert", "browser_wait_for":
		statements = w.expectations()
	default:
		statements = w.actions(e.isTouch)
	}
	for i := range statements {
		statements[i] = "await " + statements[i]
	}
	if statements != nil {
		return statements
	}
	if !slices.Contains(e.left, step.Tool) {
		e.left = append(e.left, step.Tool)
	}
	return []string{"test.fixme(true, " + literal("This step of Offstage's "+step.Tool+" has no form in Playwright") + ")"}
}

func (e *exporter) answer(w writer) string {
	answer := map[bool]string{true: call("accept", w.optional("text")), false: "dismiss()"}[w.Text("action") == "accept"]
	dialog, isExpected := w.Dialog()
	if !isExpected {
		return w.page + `.once("dialog", (dialog) => dialog.` + answer + ")"
	}
	want := object{}.withText("kind", dialog.Kind)
	if dialog.Message != nil {
		want = want.with("message", value("message", *dialog.Message))
	}
	e.hasDialogs, e.dialogCheck = true, "await expect.poll(() => asked).toMatchObject("+want.String()+")"
	return "asked = " + call("answerNext", w.page, "(dialog) => dialog."+answer)
}

// element is what the step's target was.
func (w writer) element() Element { return w.Elements[w.Text("target")] }

// writesBeyondPlaywright reports whether the step gives text to a code editor, a terminal or the box around a field.
func (w writer) writesBeyondPlaywright() bool {
	isFilling := w.Tool == "browser_type" || w.Tool == "browser_fill_form"
	for _, e := range w.Elements {
		if e.hasModel() && (isFilling || w.Args["select"] != nil) || e.Control == "" && isFilling {
			return true
		}
	}
	return false
}

// selectWords selects words in a field, or within one text node.
const selectWords = `(element, words) => { element.focus(); ` +
	`const at = element.value?.indexOf(words) ?? -1; if (at >= 0) return element.setSelectionRange(at, at + words.length); ` +
	`for (const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); texts.nextNode(); ) { ` +
	`const node = texts.currentNode, start = node.data.indexOf(words); ` +
	`if (start >= 0) return getSelection().setBaseAndExtent(node, start, node, start + words.length); } ` +
	`throw new Error("The words to select are not there."); }`

// actions is nil for a step that has no form in Playwright.
func (w writer) actions(isTouch bool) []string {
	if w.writesBeyondPlaywright() {
		return nil
	}
	on := w.locator(w.Text("target"))
	if w.Args["select"] != nil {
		on = cmp.Or(on, w.page+`.locator(":focus")`)
		w.Args = maps.Clone(w.Args)
		words := value("select", w.Args["select"])
		delete(w.Args, "select")
		delete(w.Args, "target")
		return append([]string{on + "." + call("evaluate", selectWords, words)}, w.actions(isTouch)...)
	}
	switch _, isAtPoint := w.Args["x"]; strings.TrimPrefix(w.Tool, "browser_") {
	case "navigate":
		return []string{
			w.page + "." + cmp.Or(map[string]string{
				"back": "goBack()", "forward": "goForward()", "reload": "reload()",
			}[w.Text("action")], call("goto", w.optional("url"))),
		}
	case "tabs":
		if w.Text("action") == "close" {
			return []string{w.page + ".close()"}
		}
		return []string{"(await page.context().newPage())." + call("goto", cmp.Or(w.optional("url"), `"about:blank"`))}
	case "click":
		return w.click(on, isAtPoint, isTouch)
	case "hover":
		if isAtPoint {
			return []string{w.page + ".mouse." + call("move", w.number("x"), w.number("y"))}
		}
		return []string{on + ".hover()"}
	case "type":
		return w.typing(on)
	case "fill_form":
		fields, _ := w.Args["fields"].([]any)
		var fills []string
		for _, field := range fields {
			fills = append(fills, w.fill(field.(map[string]any))...)
		}
		return fills
	case "press_key":
		return []string{cmp.Or(on, w.page+".keyboard") + "." + call("press", keyOf(w.Args["key"]))}
	case "drag":
		if act.ParsePlace(w.Text("from")).Target != "" && act.ParsePlace(w.Text("to")).Target != "" {
			return []string{w.locator(w.Text("from")) + "." + call("dragTo", w.locator(w.Text("to")))}
		}
	case "scroll":
		return w.scroll(on)
	case "upload_file":
		if w.element().Control == wire.FileInput && w.Args["data"] == nil {
			return []string{on + "." + call("setInputFiles", values("paths", w.Args["paths"]))}
		}
	case "eval":
		if on != "" {
			on = "await " + on + ".elementHandle()"
		}
		return []string{call("evaluate", w.page, w.optional("expression"), on)}
	case "screenshot":
		return []string{`test.info().attach("screenshot", { body: await ` + cmp.Or(on, w.page) + `.screenshot(), contentType: "image/png" })`}
	}
	return nil
}

func (w writer) click(on string, isAtPoint, isTouch bool) []string {
	options := object{}.withText("button", w.Text("button")).with("clickCount", w.number("clickCount"))
	switch {
	case w.Args["outside"] == true:
		return nil
	case isAtPoint:
		return []string{w.page + ".mouse." + call("click", w.number("x"), w.number("y"), options.String())}
	case w.element().Control == wire.Option:
		return []string{on + `.evaluate((option) => { option.selected = true; ` +
			`for (const type of ["input", "change"]) option.closest("select").dispatchEvent(new Event(type, { bubbles: true })); })`}
	}
	options = options.with("modifiers", w.number("modifiers")).with("position", w.number("position")).with("force", w.number("force"))
	if w.Args["tap"] == true && isTouch {
		return []string{on + ".tap()"}
	}
	return []string{on + "." + call("click", options.String())}
}

func (w writer) typing(on string) []string {
	text := value("text", w.Args["text"])
	actions := w.fill(map[string]any{"target": w.Text("target"), "value": w.Args["text"]})
	if on == "" {
		on = w.page + ".keyboard"
		actions = []string{on + "." + call("type", text)}
		if w.Args["append"] == true {
			actions = slices.Insert(actions, 0, on+`.press("End")`)
		}
	} else if w.Args["append"] == true {
		actions = []string{on + `.press("End")`, on + "." + call("pressSequentially", text)}
	} else if delay := w.number("delayMs"); delay != "" {
		actions = []string{on + ".clear()", on + "." + call("pressSequentially", text, "{ delay: "+delay+" }")}
	}
	if w.Args["submit"] == true {
		actions = append(actions, on+`.press("Enter")`)
	}
	return actions
}

func (w writer) fill(field map[string]any) []string {
	name := fmt.Sprint(field["target"])
	on, given := w.locator(name), value("value", field["value"])
	if field["values"] != nil {
		given = values("values", field["values"])
	}
	switch w.Elements[name].Control {
	case wire.Select:
		return []string{on + "." + call("selectOption", given)}
	case wire.Toggle:
		return []string{on + "." + call("setChecked", fmt.Sprint(act.MeansChecked(fmt.Sprint(field["value"]))))}
	case wire.TextField:
		// fill sends no keys, which a page may listen for. A line break would be typed as Enter.
		if text := fmt.Sprint(field["value"]); text != "" && len(text) <= maxKeys && !strings.ContainsAny(text, "\r\n\t") {
			return []string{on + ".clear()", on + "." + call("pressSequentially", given)}
		}
	}
	return []string{on + "." + call("fill", given)}
}

func (w writer) scroll(on string) []string {
	screen := map[string]string{"up": "0, -600", "down": "0, 600", "left": "-600, 0", "right": "600, 0", "top": "0, -1e6", "bottom": "0, 1e6"}
	by := cmp.Or(screen[w.Text("direction")], cmp.Or(w.number("dx"), "0")+", "+cmp.Or(w.number("dy"), "0"))
	switch {
	case by == "0, 0":
		return []string{on + ".scrollIntoViewIfNeeded()"}
	case on != "":
		return []string{on + ".hover()", w.page + ".mouse.wheel(" + by + ")"}
	}
	return []string{w.page + ".mouse.wheel(" + by + ")"}
}

// locator is for an action, whose names were read from the page and are exact. It is empty for no target.
func (w writer) locator(text string) string {
	parsed, err := target.Parse(text)
	if err != nil {
		return ""
	}
	chain := locatorChain(parsed.Selector, true)
	if w.Elements[text].IsFramed {
		return "(await inAnyFrame(" + w.page + ", (frame) => frame." + chain + "))"
	}
	return w.page + "." + chain
}

func locatorChain(selector wire.Selector, isExact bool) string {
	var methods []string
	for link := &selector; link != nil; link = link.Inner {
		methods = append(methods, locatorMethod(*link, isExact))
	}
	return strings.Join(methods, ".")
}

func locatorMethod(s wire.Selector, isExact bool) string {
	switch id := testID.FindStringSubmatch(s.CSS); {
	case s.MayBePattern && s.Name != nil:
		return call("getByRole", literal(s.Role), "{ name: "+regExp(*s.Name)+" }")
	case s.MayBePattern:
		return call("getByText", regExp(s.Text))
	case s.Name != nil && isExact:
		return call("getByRole", literal(s.Role), "{ name: "+call("named", value("target", *s.Name))+" }")
	case s.Name != nil:
		return call("getByRole", literal(s.Role), "{ name: "+value("target", *s.Name)+" }")
	case s.Role != "":
		return call("getByRole", literal(s.Role))
	case s.Text != "" && (isExact || s.Exact):
		return call("getByText", call("named", value("target", s.Text)))
	case s.Text != "":
		return call("getByText", value("target", s.Text))
	case id != nil:
		return call("getByTestId", value("target", id[1]))
	}
	return call("locator", value("target", hasExactText.ReplaceAllString(s.CSS, ":is(:text-is$1, :has(:text-is$1))")))
}

// regExp builds the regex from strings, so that nothing in it can become code.
func regExp(slashed string) string {
	source, flags, _ := pattern.Slashed(slashed)
	return call("new RegExp", literal(source), literal(flags))
}

func (w writer) optional(name string) string {
	if w.Args[name] == nil {
		return ""
	}
	return value(name, w.Args[name])
}

// number is the literal of an argument that is not text, and empty if it was not given.
func (w writer) number(name string) string {
	if w.Args[name] == nil {
		return ""
	}
	return literal(w.Args[name])
}

// keyOf spells a key as Playwright does, which knows neither Esc nor Ctrl.
func keyOf(given any) string {
	stroke, err := input.ParseKey(fmt.Sprint(given))
	if err != nil {
		return value("key", given)
	}
	var names []string
	if strings.HasPrefix(strings.ToLower(fmt.Sprint(given)), "controlormeta+") {
		names, stroke.Modifiers = []string{"ControlOrMeta"}, stroke.Modifiers&^(wire.Ctrl|wire.Meta)
	}
	for i, name := range []string{"Alt", "Control", "Meta", "Shift"} {
		if stroke.Modifiers&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return literal(strings.Join(append(names, stroke.Key), "+"))
}
