// Package flow is a session's steps in a form that outlasts its page: a file that can be replayed, and a Playwright test.
package flow

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files/jsonfile"
	"offstage/internal/page/emulate"
	"offstage/internal/wire"
)

// Version is the newest format that this binary reads. From version 2 on, an action needs the whole name in its target,
// and the answer to a dialog may say which dialog must come.
const Version = 2

// Suffix ends the name of a flow's file.
const Suffix = ".flow.json"

// Flow is a test that needs no agent.
type Flow struct {
	Version int    `json:"version"`
	Label   string `json:"label"`
	// BaseURL is what ${BASE_URL} stands for, unless the replay says otherwise.
	BaseURL string `json:"baseUrl,omitzero"`
	// FailOnErrors has an error that a page does not catch fail the flow.
	FailOnErrors bool   `json:"failOnErrors,omitzero"`
	Setup        Setup  `json:"session,omitzero"`
	Steps        []Step `json:"steps,omitzero"`

	source jsonfile.Text
}

// Setup is what only an isolated browser can be given.
type Setup struct {
	Device       string `json:"device,omitzero" help:"A device to emulate, such as iPhone 15"`
	Viewport     string `json:"viewport,omitzero" help:"A size, such as 390x844"`
	ColorScheme  string `json:"colorScheme,omitzero" enum:"light,dark" help:"The value of prefers-color-scheme"`
	Locale       string `json:"locale,omitzero" help:"A language tag, such as de-DE"`
	Timezone     string `json:"timezone,omitzero" help:"An IANA name, such as Europe/Berlin"`
	StorageState string `json:"storageState,omitzero" doc:"A saved sign-in's file"`
	Actor        string `json:"actor,omitzero" doc:"A configured account, or ephemeral:NAME"`
}

// Check refuses a setup that no browser could be given.
func (s Setup) Check() error {
	options, err := s.Emulation()
	switch scheme := options.ColorScheme; {
	case s.StorageState != "" && s.Actor != "":
		return fault.New(fault.BadArgs, "storageState and actor are two ways to sign in. Keep one.")
	case scheme != "" && scheme != "light" && scheme != "dark":
		return fault.New(fault.BadArgs, "colorScheme is %q. It must be light or dark.", s.ColorScheme)
	}
	return err
}

// Emulation is what the setup has a tab pretend.
func (s Setup) Emulation() (options emulate.Options, err error) {
	options = emulate.Options{ColorScheme: strings.ToLower(strings.TrimSpace(s.ColorScheme))}
	if s.Device != "" {
		options.Device, err = emulate.FindDevice(s.Device)
	}
	if s.Viewport != "" && err == nil {
		options.Viewport, err = emulate.ParseViewport(s.Viewport)
	}
	if s.Locale != "" && err == nil {
		options.Locale, err = emulate.ParseLocale(s.Locale)
	}
	if s.Timezone != "" && err == nil {
		options.Timezone, err = emulate.ParseTimezone(s.Timezone)
	}
	return options, err
}

// Step is a call. Its tab argument, if it has one, counts the session's tabs in the order in which they opened.
type Step struct {
	config.Step
	// Line is where a file has the step.
	Line int `json:"-"`
	// Elements are what the step's targets were when it was recorded, which the export needs and a replay does not.
	Elements map[string]Element `json:"-"`
}

// Element is what Playwright must be told about a target, and Offstage finds out by itself.
type Element struct {
	Control  wire.Control
	Intake   wire.Intake
	IsFramed bool
}

// hasModel reports whether the element only draws a text that a code editor or a terminal keeps.
func (e Element) hasModel() bool { return e.Intake == wire.Model || e.Intake == wire.Terminal }

// IsTarget reports whether an argument of that name holds a target.
func IsTarget(name string) bool {
	return slices.Contains([]string{"target", "targets", "from", "to", "mask", "exclude", "waitFor"}, name)
}

// Call makes a step.
func Call(tool string, args map[string]any) Step {
	return Step{Step: config.Step{Tool: tool, Args: args}}
}

// Heading makes the step that labels those after it.
func Heading(label string) Step {
	return Call("browser_session", map[string]any{"action": "step", "label": label})
}

// Heading is the label of a step that Heading made.
func (s Step) Heading() (label string, ok bool) {
	return s.Text("label"), s.Tool == "browser_session" && s.Text("action") == "step"
}

// Dialog is one that must come. Without a message, any of its kind will do.
type Dialog struct {
	Kind    string
	Message *string
}

// Dialog is the dialog that must come, if the step answers one and says which.
func (s Step) Dialog() (dialog Dialog, ok bool) {
	dialog.Kind = s.Text("kind")
	if s.Args["message"] != nil {
		dialog.Message = new(s.Text("message"))
	}
	return dialog, s.Tool == "browser_handle_dialog" && s.Args["kind"] != nil
}

// Text is an argument as text, and empty if it was not given.
func (s Step) Text(name string) string {
	if value := s.Args[name]; value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// LineOf is the line on which the flow's file has a key, or 0.
func (f Flow) LineOf(key string) int {
	if at := bytes.Index(f.source, []byte(`"`+key+`"`)); at >= 0 {
		return f.source.Line(int64(at))
	}
	return 0
}

// Encode gives each step one line, so that a change to a flow is a small diff.
func (f Flow) Encode() ([]byte, error) {
	lines := make([][]byte, len(f.Steps))
	for i, step := range f.Steps {
		var err error
		if lines[i], err = json.Marshal(step, json.Deterministic(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)); err != nil {
			return nil, err
		}
	}
	f.Steps = nil
	head, err := json.Marshal(f, jsontext.WithIndent("  "))
	return fmt.Appendf(bytes.TrimSuffix(head, []byte("\n}")), ",\n  \"steps\": [\n    %s\n  ]\n}\n", bytes.Join(lines, []byte(",\n    "))), err
}

// Parse reads a flow's file. It checks the file's shape; only a dispatcher can check the steps.
func Parse(data []byte) (f Flow, err error) {
	text, err := jsonfile.Read(data)
	if err != nil {
		return f, err
	}
	if text.IsBlank() {
		return f, errors.New("it is empty")
	}
	// The version comes first, since a newer file's keys are not mistakes.
	var head struct {
		Version int `json:"version"`
	}
	if err := text.Decode(&head); err != nil {
		return f, err
	}
	if head.Version > Version {
		return f, fmt.Errorf("it has version %d, and this Offstage reads up to version %d. Update Offstage", head.Version, Version)
	}
	noteLine := jsonfile.With(func(decoder *jsontext.Decoder, step *Step) error {
		step.Line = text.Line(decoder.InputOffset())
		return json.UnmarshalDecode(decoder, &step.Step)
	})
	if err := text.Decode(&f, jsonfile.Strict, noteLine); err != nil {
		return f, err
	}
	if len(f.Steps) == 0 {
		return f, errors.New("it has no steps, so it could not fail")
	}
	f.Version, f.source = cmp.Or(f.Version, 1), text
	return f, nil
}
