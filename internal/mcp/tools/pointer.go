package tools

import (
	"context"
	"slices"
	"time"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/act"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// placeArgs is a target, or a point.
type placeArgs struct {
	Target string   `json:"target,omitzero"`
	X      *float64 `json:"x,omitzero" help:"With y, instead of target: CSS pixels from the viewport's left"`
	Y      *float64 `json:"y,omitzero" help:"With x: CSS pixels from the viewport's top"`
}

func (a placeArgs) Check() error {
	if (a.X == nil) != (a.Y == nil) || (a.Target == "") == (a.X == nil) {
		return badArgs("give either target, or both x and y.")
	}
	return nil
}

func (a placeArgs) place() act.Place {
	if a.Target != "" {
		return act.Place{Target: a.Target}
	}
	return act.Place{Point: wire.Point{X: *a.X, Y: *a.Y}}
}

type clickArgs struct {
	placeArgs
	Button     string      `json:"button,omitzero" enum:"left,middle,right" help:"The mouse button. Default left"`
	ClickCount int         `json:"clickCount,omitzero" range:"1,3" help:"2 is a double click. Default 1"`
	Modifiers  []string    `json:"modifiers,omitzero" enum:"Alt,Control,Meta,Shift" help:"Keys to hold during the click"`
	Position   *wire.Point `json:"position,omitzero" doc:"From the target's top left"`
	Force      bool        `json:"force,omitzero" doc:"Even if covered or disabled"`
	Outside    bool        `json:"outside,omitzero" doc:"Click beside the target, to dismiss it"`
	Tap        bool        `json:"tap,omitzero" doc:"Touch instead of mouse"`
}

func (a clickArgs) Check() error {
	if a.Target == "" && (a.Position != nil || a.Outside) {
		return badArgs("position and outside need a target.")
	}
	return a.placeArgs.Check()
}

var click = dispatch.Spec[clickArgs]{
	Name:              "browser_click",
	Verb:              "click [target]",
	Doc:               "Click an element, or a point.",
	Traits:            dispatch.Input[clickArgs],
	Effect:            dispatch.Acts,
	BeginsWithRequest: dispatch.Always[clickArgs],
	Returns:           []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a clickArgs) (reply.Result, error) {
		held, err := input.ParseModifiers(a.Modifiers)
		if err != nil {
			return nil, err
		}
		return act.Click(ctx, call.Tab, a.place(), act.Clicking{
			Button: max(0, slices.Index([]string{"left", "middle", "right"}, a.Button)),
			Count:  a.ClickCount, Modifiers: held, Position: a.Position, Force: a.Force, Outside: a.Outside, Tap: a.Tap,
		})
	},
}

var hover = dispatch.Spec[placeArgs]{
	Name:    "browser_hover",
	Verb:    "hover [target]",
	Doc:     "Move the pointer over an element, or a point.",
	Traits:  dispatch.Input[placeArgs],
	Effect:  dispatch.Acts,
	Returns: []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a placeArgs) (reply.Result, error) {
		return act.Hover(ctx, call.Tab, a.place())
	},
}

type dragArgs struct {
	From  string `json:"from" doc:"A target, or x,y"`
	To    string `json:"to" doc:"A target, or x,y"`
	Touch bool   `json:"touch,omitzero" doc:"Touch instead of mouse"`
}

var drag = dispatch.Spec[dragArgs]{
	Name:   "browser_drag",
	Verb:   "drag from to",
	Doc:    "Drag from one element or point to another.",
	Traits: dispatch.Input[dragArgs],
	Effect: dispatch.Acts,
	ExtraTimeout: func(_ dragArgs, s config.Settings) time.Duration {
		return timing.Ms(s.ElementTimeoutMs) + 2*settle.Cap
	},
	Returns: []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a dragArgs) (reply.Result, error) {
		return act.Drag(ctx, call.Tab, act.ParsePlace(a.From), act.ParsePlace(a.To), a.Touch)
	},
}

type scrollArgs struct {
	Target    string  `json:"target,omitzero" doc:"Alone: bring it into view. Otherwise: what to scroll"`
	Direction string  `json:"direction,omitzero" enum:"up,down,left,right,top,bottom" help:"Scroll by most of a screen, or to the top or bottom"`
	DX        float64 `json:"dx,omitzero" help:"CSS pixels to the right; negative is left"`
	DY        float64 `json:"dy,omitzero" help:"CSS pixels down; negative is up"`
}

func (a scrollArgs) Check() error {
	if hasDistance := a.DX != 0 || a.DY != 0; hasDistance && a.Direction != "" || a == (scrollArgs{}) {
		return badArgs("give a direction, or dx and dy, or a target alone.")
	}
	return nil
}

var scroll = dispatch.Spec[scrollArgs]{
	Name:              "browser_scroll",
	Verb:              "scroll [direction]",
	Doc:               "Scroll the page, or whatever really scrolls in it, by a screen or by pixels. Says when it is at the end.",
	Traits:            dispatch.Input[scrollArgs],
	AllowedInReadOnly: dispatch.Always[scrollArgs],
	Effect:            dispatch.Acts,
	Returns:           []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a scrollArgs) (reply.Result, error) {
		if a == (scrollArgs{Target: a.Target}) {
			return act.Reveal(ctx, call.Tab, a.Target)
		}
		within, err := resolveOptional(ctx, call.Tab, a.Target)
		if err != nil {
			return nil, err
		}
		return act.Scroll(ctx, call.Tab, within, a.Direction, wire.Point{X: a.DX, Y: a.DY})
	},
}
