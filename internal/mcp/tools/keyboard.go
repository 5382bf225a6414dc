package tools

import (
	"context"
	"time"
	"unicode/utf8"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/act"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

// maxTypingTime bounds text that is typed with a delay.
const maxTypingTime = 2 * time.Minute

// selectingTime is for reaching words in a code editor, whose selection moves only key by key.
func selectingTime(words string) time.Duration {
	if words == "" {
		return 0
	}
	return 30 * time.Second
}

type typeArgs struct {
	Target  string `json:"target,omitzero" doc:"Default: at the caret" help:"The field or editor. Without one, the text goes in at the caret and replaces only the selection"`
	Text    string `json:"text" secret:"field" help:"The text to type"`
	Submit  bool   `json:"submit,omitzero" doc:"Then press Enter"`
	Append  bool   `json:"append,omitzero" doc:"Keep what is there"`
	Select  string `json:"select,omitzero" secret:"field" doc:"Replace only these words" help:"Words that occur once in the target, and alone are replaced"`
	DelayMs int    `json:"delayMs,omitzero" range:"0,2000" doc:"Between keys" help:"The pause between keys"`
}

func (a typeArgs) Check() error {
	if a.Append && a.Select != "" {
		return badArgs("give either append or select.")
	}
	if a.duration() > maxTypingTime {
		return badArgs("that text would take %v at that delayMs, and the limit is %v. Lower the delay.", a.duration(), maxTypingTime)
	}
	return nil
}

func (a typeArgs) duration() time.Duration {
	return timing.Ms(a.DelayMs * utf8.RuneCountInString(a.Text))
}

var typeTool = dispatch.Spec[typeArgs]{
	Name:   "browser_type",
	Verb:   "type target text",
	Doc:    "Type into a field or editor, replacing its content, and read it back.",
	Traits: dispatch.Input[typeArgs],
	Effect: dispatch.Acts,
	ExtraTimeout: func(a typeArgs, _ config.Settings) time.Duration {
		return 2*a.duration() + 2*settle.Cap + selectingTime(a.Select)
	},
	BeginsWithRequest: dispatch.Always[typeArgs],
	Returns:           []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a typeArgs) (reply.Result, error) {
		return act.Type(ctx, call.Tab, a.Target, a.Text, act.Typing{Append: a.Append, Select: a.Select, Submit: a.Submit, Delay: timing.Ms(a.DelayMs)})
	},
}

type fieldArgs struct {
	Target string   `json:"target"`
	Value  *string  `json:"value,omitzero" secret:"field" doc:"Text, an option's label, true or false, 2026-12-31, #3366ff"`
	Values []string `json:"values,omitzero" doc:"For a multiple select"`
}

type fillFormArgs struct {
	Fields []fieldArgs `json:"fields" range:"1,100" help:"The fields to fill, in order"`
}

func (a fillFormArgs) Check() error {
	for i, field := range a.Fields {
		if (field.Value == nil) == (field.Values == nil) {
			return badArgs("fields[%d] needs either value or values.", i)
		}
	}
	return nil
}

var fillForm = dispatch.Spec[fillFormArgs]{
	Name:   "browser_fill_form",
	Verb:   "fill fields",
	Doc:    "Fill text, select, checkbox, radio, date, range and colour fields, with a result for each.",
	Traits: dispatch.Input[fillFormArgs],
	Effect: dispatch.Acts,
	ExtraTimeout: func(a fillFormArgs, s config.Settings) time.Duration {
		return timing.Ms(len(a.Fields) * s.ElementTimeoutMs)
	},
	Returns: []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a fillFormArgs) (reply.Result, error) {
		entries := make([]act.Entry, len(a.Fields))
		for i, field := range a.Fields {
			entries[i] = act.Entry{Target: field.Target, Values: field.Values}
			if field.Value != nil {
				entries[i].Values = []string{*field.Value}
			}
		}
		return act.FillForm(ctx, call.Tab, entries)
	},
}

type pressKeyArgs struct {
	Key    string `json:"key" secret:"key" doc:"Such as Enter, Escape, ArrowDown, a or ControlOrMeta+b"`
	Target string `json:"target,omitzero" doc:"Focus this first"`
	Select string `json:"select,omitzero" doc:"Select these words first" help:"Words that occur once in the target, to select first"`
}

func (a pressKeyArgs) Check() error {
	_, err := input.ParseKey(a.Key)
	return err
}

var pressKey = dispatch.Spec[pressKeyArgs]{
	Name:         "browser_press_key",
	Verb:         "press key",
	Doc:          "Press a key.",
	Traits:       dispatch.Input[pressKeyArgs],
	Effect:       dispatch.Acts,
	ExtraTimeout: func(a pressKeyArgs, _ config.Settings) time.Duration { return selectingTime(a.Select) },
	Returns:      []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a pressKeyArgs) (reply.Result, error) {
		return act.Press(ctx, call.Tab, a.Key, a.Target, a.Select)
	},
}
