// Package replay runs saved flows without an agent, each as a session in a browser of its own.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/page/navigate"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
)

const maxDelayMs = 30_000

// Plan is a flow that has been checked, with its variables filled in.
type Plan struct {
	// Source is the flow's file, if it has one.
	Source string

	flow  flow.Flow
	steps []steps.Step
	tabs  []int
	// dialogs are those that must come, by the number of the step that gives their answer.
	dialogs map[int]flow.Dialog
	secrets []string
}

// Label is the flow's.
func (p *Plan) Label() string { return p.flow.Label }

// Prepare checks all that can be checked without a browser, and names each mistake's line. baseURL, if given, replaces
// the flow's.
func Prepare(ctx context.Context, agent Agent, source string, f flow.Flow, baseURL string) (*Plan, error) {
	p := &Plan{Source: source, flow: f, dialogs: map[int]flow.Dialog{}}
	var mistakes []error
	refuse := func(line int, err error) {
		if err != nil {
			cause := err.Error()
			if fault.Is(err, fault.BadArgs) {
				cause = fault.From(err).Message
			}
			mistakes = append(mistakes, errors.New(p.place(line)+cause))
		}
	}
	if base := cmp.Or(baseURL, f.BaseURL); base != "" {
		address, err := navigate.Address(base)
		if err != nil {
			refuse(f.LineOf("baseUrl"), err)
			return nil, mistakes[0]
		}
		p.flow.BaseURL = strings.TrimRight(address, "/")
	}
	refuse(f.LineOf("session"), cmp.Or(f.Setup.Check(), agent.Sessions.CheckSignIn(f.Setup, p.flow.BaseURL)))
	for _, step := range f.Steps {
		refuse(step.Line, p.add(ctx, agent.Runner, step))
	}
	return p, errors.Join(mistakes...)
}

func (p *Plan) place(line int) string {
	switch {
	case p.Source == "":
		return ""
	case line == 0:
		return p.Source + ": "
	}
	return fmt.Sprintf("%s: line %d: ", p.Source, line)
}

func (p *Plan) add(ctx context.Context, checker steps.Runner, step flow.Step) (err error) {
	tab, unnumbered := strconv.Atoi(cmp.Or(step.Text("tab"), "1"))
	_, isHeading := step.Heading()
	isNoStep := checker.Describe(step.Tool, nil).IsNoStep
	switch {
	case unnumbered != nil || tab < 1:
		return fmt.Errorf("tab is %q. In a flow it counts the session's tabs as they open: 1, 2, 3.", step.Text("tab"))
	case step.DelayMs < 0 || step.DelayMs > maxDelayMs:
		return fmt.Errorf("delayMs is %d. It must be from 0 to %d.", step.DelayMs, maxDelayMs)
	case isNoStep && !isHeading, step.Args["steps"] != nil:
		return fmt.Errorf("this call of %s cannot be a step. A flow is one session and one list, and it starts no program.", step.Tool)
	}
	step.Args = flow.Rewrite(step.Args, func(name, text string) any {
		if parsed, unfit := target.Parse(text); flow.IsTarget(name) && parsed.Selector.Ref != 0 {
			err = fmt.Errorf(`%s is the ref %s, which means nothing after a reload. Give role=button[name="Save"], a test id or CSS.`, name, parsed)
		} else if name == "target" {
			err = cmp.Or(err, unfit)
		}
		return text
	})
	delete(step.Args, "tab")
	if dialog, isExpected := step.Dialog(); isExpected {
		var missing error
		if dialog.Message != nil {
			*dialog.Message, missing = flow.Fill("message", *dialog.Message, p.lookup)
		}
		if !slices.Contains([]string{"alert", "confirm", "prompt"}, dialog.Kind) {
			missing = fmt.Errorf("kind is %q. It must be alert, confirm or prompt.", dialog.Kind)
		}
		p.dialogs[len(p.steps)], err = dialog, cmp.Or(err, missing)
		delete(step.Args, "kind")
		delete(step.Args, "message")
	}
	filled, missing := step.Expand(p.lookup)
	p.steps, p.tabs = append(p.steps, filled), append(p.tabs, tab)
	if err = cmp.Or(err, missing); err != nil {
		return err
	}
	if refusal := fault.From(checker.Check(ctx, filled.Tool, []byte(filled.Args))); refusal != nil {
		return errors.New(redact.Known(refusal.Message, p.secrets))
	}
	return nil
}

func (p *Plan) lookup(name string) (string, error) {
	switch value := os.Getenv(name); {
	case name == flow.BaseURL && p.flow.BaseURL == "":
		return "", errors.New("the flow has no baseUrl. Add one, or pass --base-url.")
	case name == flow.BaseURL:
		return p.flow.BaseURL, nil
	case !strings.HasPrefix(name, flow.Prefix):
		return "", fmt.Errorf("a flow reads only variables that begin with %s, not %s. "+
			"Rename it, or write $${%[2]s} for those very characters.", flow.Prefix, name)
	case value == "":
		return "", fmt.Errorf("the variable %s is not set. Set it in the environment.", name)
	default:
		p.secrets = append(p.secrets, value)
		return value, nil
	}
}
