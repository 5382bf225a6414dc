package flow

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"offstage/internal/wire"
)

type args = map[string]any

const sample = `{
  "version": 1,
  "label": "Café",
  "steps": [
    {"tool": "browser_navigate", "args": {"url": "/"}},

    {"tool": "browser_click", "args": {"target": "a"}, "delayMs": 5}
  ]
}
`

func TestAFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{
		sample, utf16, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, `"tool"`, `"Tool"`),
		strings.NewReplacer(": 1", `: "1"`, ": 5", ": 5.0").Replace(sample),
	} {
		f, err := Parse([]byte(text))
		if err != nil || f.Label != "Café" || f.Steps[0].Line != 5 || f.Steps[1].Line != 7 || f.Steps[1].Tool != "browser_click" {
			t.Fatalf("got %+v, %v", f, err)
		}
		if encoded, _ := f.Encode(); string(encoded) != strings.Replace(sample, "\n\n", "\n", 1) {
			t.Errorf("it is written back as\n%s", encoded)
		}
	}
}

func TestAMistakeIsToldByItsLine(t *testing.T) {
	for want, edit := range map[string][2]string{
		`line 7: "delay" is not a key here. The keys are tool, args, delayMs`: {"delayMs", "delay"},
		"line 7: steps.1.delayMs must be a number":                            {": 5", `: "soon"`},
		"line 5: steps.0.args must be an object":                              {`{"url": "/"}`, `"/"`},
		"line 7: invalid character":                                           {"}},", "}}"},
		`line 3: "name" is not a key here`:                                    {"label", "name"},
		"it has version 3":                                                    {`1,`, `3, "new": 1,`},
		"it has no steps":                                                     {sample, "{}"},
	} {
		if _, err := Parse([]byte(strings.Replace(sample, edit[0], edit[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// What a session typed must come back from its flow byte for byte, and no secret may be written on the way.
func TestADraftHidesSecretsAndExpandsToWhatWasDone(t *testing.T) {
	const password, reset = "correct horse", "http://localhost:3000/reset?token=abc123"
	done := []args{
		{"url": "http://localhost:3000/?a=1"}, {"url": "http://localhost:30001/"}, {"url": reset},
		{"text": "${HOME} and $${BASE_URL}"}, {"text": "it is " + password}, {"text": "http://localhost:3000/"},
		{"expression": "`${X}`"}, {"expression": `field.value === "` + password + `"`},
	}
	var d Draft
	if d.Hide("Your password:", password) != "FLOW_YOUR_PASSWORD" || d.Hide("Your password", "other") != "FLOW_YOUR_PASSWORD_2" ||
		d.Hide("Again", password) != "FLOW_YOUR_PASSWORD" {
		t.Errorf("the variables are %v", d.secrets)
	}
	for _, given := range done {
		d.Add(Call("browser_any", given))
	}
	drafted, needed := d.Finish("Test", Setup{})
	encoded, _ := drafted.Encode()
	if text := string(encoded); strings.Contains(text, password) || strings.Contains(text, "abc123") ||
		!reflect.DeepEqual(needed, []string{"FLOW_EXPRESSION", "FLOW_URL", "FLOW_YOUR_PASSWORD"}) {
		t.Fatalf("it needs %v, and is\n%s", needed, text)
	}
	f, err := Parse(encoded)
	if err != nil {
		t.Fatal(err)
	}
	d.secrets[BaseURL] = f.BaseURL
	for i, step := range f.Steps {
		var got args
		filled, _ := step.Expand(func(name string) (string, error) { return d.secrets[Variable(name)], nil })
		if _ = json.Unmarshal([]byte(filled.Args), &got); !reflect.DeepEqual(got, done[i]) {
			t.Errorf("%v came back as %v", done[i], got)
		}
	}
}

func TestPlaywright(t *testing.T) {
	const hostile = "\"); process.exit(); // `${a}` \u2028\n"
	for want, step := range map[string]Step{
		`.fill("\"); process.exit(); // ` + "`${a}`" + ` \u2028\n")`: Call("browser_type", args{"target": "#a", "text": hostile}),
		`getByRole("link", { name: named("a \"b\"") }).click()`:      Call("browser_click", args{"target": `role=link[name="a \"b\""]`}),
		`getByRole("row").locator(":scope:has-text('a')").getByText(named("b")).locator(":scope:visible")`: Call("browser_click", args{
			"target": `role=row:has-text('a') >> "b" >> visible=true`,
		}),
		`.click({ button: "right", modifiers: ["Shift"] })`: Call("browser_click", args{
			"target": "#a", "button": "right", "modifiers": []any{"Shift"},
		}),
		`page.keyboard.press("Control+Escape")`:      Call("browser_press_key", args{"key": "ctrl+esc"}),
		`getByText(new RegExp("^buy", "i")).click()`: Call("browser_click", args{"target": "text=/^buy/i"}),
		`page.goBack()`: Call("browser_navigate", args{"action": "back"}),
		`toMatch(new RegExp("a\\d", "i"));` + "\n  }, 9);": Call("browser_wait_for", args{"url": `/a\d/i`, "timeoutMs": 9}),
		`[frame.locator("#a")])).toBe(false)`:              Call("browser_assert", args{"target": "#a", "state": "unchecked"}),
	} {
		if source, _, err := (Flow{Steps: []Step{step}}).Playwright(); err != nil || !strings.Contains(string(source), want) {
			t.Errorf("%s is not in\n%s%v", want, source, err)
		}
	}
	source, _, _ := Flow{Setup: Setup{Device: "Pixel 8", Timezone: "UTC", Actor: "editor"}}.Playwright()
	for _, want := range []string{"width: 412", "hasTouch: true", `timezoneId: "UTC"`, `storageState: variable("STORAGE_STATE")`, "\nfunction variable("} {
		if !strings.Contains(string(source), want) {
			t.Errorf("%s is not in\n%s", want, source)
		}
	}
}

func TestAFlowThatPlaywrightCannotJudgeIsLeftToOffstage(t *testing.T) {
	with := func(step Step, element Element) Step {
		step.Elements = map[string]Element{"#a": element}
		return step
	}
	typing, valued := Call("browser_type", args{"target": "#a", "text": "x"}), Call("browser_assert", args{"target": "#a", "value": "x"})
	for _, step := range []Step{
		Call("browser_mock", args{"clear": true}), Call("browser_wait_for", args{"until": "appReady"}), Call("audit_links", nil),
		with(typing, Element{Intake: wire.Model}), with(valued, Element{Control: wire.Editor}),
	} {
		source, left, err := Flow{Label: "Test", Setup: Setup{Actor: "editor"}, Steps: []Step{step}}.Playwright()
		text := string(source)
		if err != nil || !slices.Equal(left, []string{step.Tool}) || !strings.Contains(text, `test("Test", () => replay(flow));`) ||
			!strings.Contains(text, `"actor": "editor"`) || strings.Contains(text, "STORAGE_STATE") {
			t.Errorf("%v left %v in\n%s%v", step, left, source, err)
		}
	}
	source, left, _ := Flow{Steps: []Step{with(typing, Element{Control: wire.Editor}), with(valued, Element{Control: wire.TextField})}}.Playwright()
	if left != nil || strings.Contains(string(source), "replay(") {
		t.Errorf("it left %v in\n%s", left, source)
	}
}

func TestADialogIsAnsweredBeforeItsAction(t *testing.T) {
	var d Draft
	d.Add(Call("browser_click", args{"tab": 2}))
	d.Add(Heading("Next"))
	d.Answered(wire.Dialog{Kind: "prompt", Message: "Who?", Answer: &wire.Answer{Accept: true, Text: new("Ada")}})
	want := args{"action": "accept", "text": "Ada", "tab": 2, "kind": "prompt", "message": "Who?"}
	if !reflect.DeepEqual(d.steps[0].Args, want) || d.steps[1].Tool != "browser_click" {
		t.Errorf("got %v", d.steps)
	}
}
