package flow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/origin"
	"offstage/internal/redact"
	"offstage/internal/wire"
)

// A shorter secret is replaced only where it is a whole argument: "admin" is also in /admin.
const distinctLength = 8

var notInName = regexp.MustCompile(`[^A-Z0-9]+`)

// Draft is a flow while its session is open.
type Draft struct {
	steps []Step
	// secrets has each variable's value, which is empty if only the page knew it.
	secrets map[Variable]string
}

// Add appends a step.
func (d *Draft) Add(step Step) { d.steps = append(d.steps, step) }

// Undo takes the last step back.
func (d *Draft) Undo() { d.steps = d.steps[:max(0, len(d.steps)-1)] }

// Answered notes that the last action's dialog got an answer. A flow gives the answer before the action: that works
// whether the dialog is held open or not, and it is how Playwright must be told.
func (d *Draft) Answered(dialog wire.Dialog) {
	answer := dialog.Answer
	for i, step := range slices.Backward(d.steps) {
		if _, isHeading := step.Heading(); isHeading {
			continue
		}
		args := map[string]any{"action": map[bool]string{true: "accept", false: "dismiss"}[answer.Accept]}
		if answer.Text != nil {
			args["text"] = *answer.Text
		}
		// Whether Chrome asks before leaving depends on how the page was given its input.
		if dialog.Kind != "" && dialog.Kind != "beforeunload" {
			args["kind"], args["message"] = dialog.Kind, dialog.Message
		}
		if tab, ok := step.Args["tab"]; ok {
			args["tab"] = tab
		}
		d.steps = slices.Insert(d.steps, i, Call("browser_handle_dialog", args))
		return
	}
}

// ForgetMessages leaves only the kind of each dialog whose message holds a secret.
func (d *Draft) ForgetMessages(holdsSecret func(message string) bool) {
	for _, step := range d.steps {
		if dialog, ok := step.Dialog(); ok && dialog.Message != nil && holdsSecret(*dialog.Message) {
			delete(step.Args, "message")
		}
	}
}

// Hide returns the variable that stands for a secret, named after its field. value is empty if it is not known.
func (d *Draft) Hide(field, value string) Variable {
	if d.secrets == nil {
		d.secrets = map[Variable]string{}
	}
	for variable, known := range d.secrets {
		if known == value && value != "" {
			return variable
		}
	}
	words := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(field), "_"), "_")
	stem := Prefix + cmp.Or(words[:min(len(words), 30)], "SECRET")
	for variable, n := Variable(stem), 2; ; variable, n = Variable(stem+"_"+strconv.Itoa(n)), n+1 {
		if known, isTaken := d.secrets[variable]; !isTaken || known == value {
			d.secrets[variable] = value
			return variable
		}
	}
}

// Finish returns the flow, and the variables that it needs. Its base URL is the origin of its first address.
func (d *Draft) Finish(label string, setup Setup) (f Flow, needed []string) {
	f = Flow{Version: Version, Label: label, Setup: setup}
	for _, step := range d.steps {
		f.BaseURL = cmp.Or(f.BaseURL, origin.OriginOf(step.Text("url")))
	}
	onBase := regexp.MustCompile(`^` + regexp.QuoteMeta(f.BaseURL) + `([/?#]|$)`)
	for _, step := range d.steps {
		step.Args = Rewrite(step.Args, func(name, text string) any {
			base := ""
			if isAddress := slices.Contains([]string{"url", "urls", "urlPattern", "a", "b"}, name); isAddress && f.BaseURL != "" && onBase.MatchString(text) {
				base, text = Variable(BaseURL).String(), text[len(f.BaseURL):]
			}
			return base + d.spell(name, text)
		})
		f.Steps = append(f.Steps, step)
	}
	encoded, _ := f.Encode() // If it fails, so will saving the flow.
	for _, variable := range slices.Sorted(maps.Keys(d.secrets)) {
		if strings.Contains(string(encoded), variable.String()) {
			needed = append(needed, string(variable))
		}
	}
	return f, needed
}

// spell writes an argument for the file: with no secret in it, and nothing that would be taken for a variable.
func (d *Draft) spell(name, text string) string {
	spelled := text
	if !isScript(name) {
		spelled = Literal(text)
	}
	for _, variable := range slices.Sorted(maps.Keys(d.secrets)) {
		if value := d.secrets[variable]; value != "" && value == text || len(value) >= distinctLength {
			spelled = strings.ReplaceAll(spelled, value, variable.String())
		}
	}
	holdsCredential := name == "url" && redact.URL(text) != text || !IsTarget(name) && name != "label" && redact.Text(text) != text
	if holdsCredential && spelled == text || isScript(name) && spelled != text {
		return d.Hide(name, text).String()
	}
	return spelled
}
