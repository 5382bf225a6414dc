package flow

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/lenient"
	"offstage/internal/page/emulate"
)

// helpers are functions that an exported test may call, with an empty line between them.
//
//go:embed helpers.js
var helpers string

var linterNote = regexp.MustCompile(` *// biome-ignore .*\n`)

// Playwright is the flow as a test for @playwright/test. left names the tools whose steps have no form there. A test
// without them could pass where the flow fails, so it then has Offstage replay the flow.
func (f Flow) Playwright() (source []byte, left []string, err error) {
	emulation, err := f.Setup.Emulation()
	if err != nil {
		return nil, nil, err
	}
	e := &exporter{isTouch: emulation.IsMobile()}
	steps := "async ({ page }) => {\n" + e.body(f) + "}"
	tests := []string{call("test", literal(f.Label), steps) + ";"}
	if e.left != nil {
		encoded, err := f.Encode()
		if err != nil {
			return nil, nil, err
		}
		tests = []string{
			"const flow = " + strings.TrimSpace(string(encoded)) + ";",
			"// Playwright has no form for some steps, so Offstage gives the verdict.\n" + call("test", literal(f.Label), "() => replay(flow)") + ";",
			"// This can take its place once the missing steps are written.\n" + call("test.fixme", literal(f.Label+", without Offstage"), steps) + ";",
		}
		// Offstage signs an actor in by itself.
		f.Setup.Actor = ""
	}
	parts := []string{`import { expect, test } from "@playwright/test";`}
	if f.BaseURL != "" {
		parts = append(parts, fmt.Sprintf("const baseURL = process.env.%s ?? %s;", BaseURL, literal(f.BaseURL)))
	}
	if use := f.Setup.use(emulation); use != "" {
		parts = append(parts, "test.use("+use+");")
	}
	return []byte(strings.Join(withHelpers(append(parts, tests...)), "\n\n") + "\n"), e.left, nil
}

// withHelpers adds the helpers that the parts of a file call. A helper calls only those that come after it.
func withHelpers(parts []string) []string {
	for helper := range strings.SplitSeq(strings.TrimSpace(helpers), "\n\n") {
		_, declared, _ := strings.Cut(helper, "export ")
		if _, name, _ := strings.Cut(declared[:strings.Index(declared, "(")+1], "function "); strings.Contains(strings.Join(parts, ""), name) {
			parts = append(parts, linterNote.ReplaceAllString(strings.Replace(helper, "export ", "", 1), ""))
		}
	}
	return parts
}

func (s Setup) use(emulation emulate.Options) string {
	options := object{}
	if size := emulation.Size(); size != (emulate.Viewport{}) {
		options = options.with("viewport", fmt.Sprintf("{ width: %d, height: %d }", size.Width, size.Height))
		options = options.with("deviceScaleFactor", fmt.Sprint(cmp.Or(size.Scale, 1)))
	}
	if emulation.IsMobile() {
		options = options.with("isMobile", "true").with("hasTouch", "true").withText("userAgent", emulation.Device.UserAgent())
	}
	options = options.withText("colorScheme", emulation.ColorScheme).withText("locale", emulation.Locale).withText("timezoneId", emulation.Timezone)
	if s.Actor != "" {
		return options.with("storageState", `variable("STORAGE_STATE")`).String()
	}
	return options.withText("storageState", s.StorageState).String()
}

// exporter writes the body of a test.
type exporter struct {
	isTouch, hasTabs, hasDialogs bool
	left                         []string
	// dialogCheck is the statement that follows the next action, whose dialog has been given its answer.
	dialogCheck string
}

func (e *exporter) body(f Flow) string {
	body := e.steps(f.Steps)
	if f.FailOnErrors {
		body = "  const errors = uncaughtErrorsOf(page);\n" + body + "  expect(errors).toEqual([]);\n"
	}
	if e.hasDialogs {
		body = "  let asked;\n" + body
	}
	if e.hasTabs {
		body = "  const tabs = tabsOf(page);\n" + body
	}
	return "  await openShadowRoots(page);\n" + body
}

func (e *exporter) steps(steps []Step) string {
	var out strings.Builder
	indent := "  "
	closeGroup := func() {
		if indent != "  " {
			out.WriteString("  });\n")
		}
	}
	for _, step := range steps {
		if label, ok := step.Heading(); ok {
			closeGroup()
			fmt.Fprintf(&out, "  await test.step(%s, async () => {\n", value("label", label))
			indent = "    "
			continue
		}
		statements := e.statements(step)
		if e.dialogCheck != "" && step.Tool != "browser_handle_dialog" {
			statements, e.dialogCheck = append(statements, e.dialogCheck), ""
		}
		for _, statement := range statements {
			out.WriteString(indent + strings.ReplaceAll(statement, "\n", "\n"+indent) + ";\n")
		}
	}
	closeGroup()
	return out.String()
}

// object is the members of an object literal.
type object []string

func (o object) with(key, code string) object {
	if code == "" {
		return o
	}
	return append(o, key+": "+code)
}

func (o object) withText(key, text string) object {
	if text == "" {
		return o
	}
	return o.with(key, literal(text))
}

// String is empty for an object without members, so that the argument is left out.
func (o object) String() string {
	if len(o) == 0 {
		return ""
	}
	return "{ " + strings.Join(o, ", ") + " }"
}

// literal is the only way in which text gets into the test, so none can become code.
func literal(value any) string {
	text, _ := lenient.Marshal(value) // It came from JSON.
	return string(text)
}

// value is the expression for an argument that may hold variables.
func value(name string, given any) string {
	var terms []string
	for _, piece := range split(name, fmt.Sprint(given)) {
		switch {
		case piece.variable == BaseURL:
			terms = append(terms, "baseURL")
		case piece.variable != "":
			terms = append(terms, "variable("+literal(piece.variable)+")")
		case piece.text != "":
			terms = append(terms, literal(piece.text))
		}
	}
	return cmp.Or(strings.Join(terms, " + "), `""`)
}

func values(name string, given any) string {
	items, _ := given.([]any)
	terms := make([]string, len(items))
	for i, item := range items {
		terms[i] = value(name, item)
	}
	return "[" + strings.Join(terms, ", ") + "]"
}

// call leaves out the arguments that are empty.
func call(function string, args ...string) string {
	return function + "(" + strings.Join(slices.DeleteFunc(args, func(arg string) bool { return arg == "" }), ", ") + ")"
}
