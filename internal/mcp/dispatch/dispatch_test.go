package dispatch

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/home"
	"offstage/internal/reply"
	"offstage/internal/steps"
)

type item struct {
	Target string `json:"target"`
}

type echoArgs struct {
	Text   string   `json:"text,omitzero"`
	Target string   `json:"target,omitzero"`
	Count  int      `json:"count,omitzero" range:"1,5"`
	Ratio  float64  `json:"ratio,omitzero"`
	On     bool     `json:"on,omitzero"`
	Mode   string   `json:"mode,omitzero" enum:"fast,slow"`
	Tags   []string `json:"tags,omitzero"`
	Items  []item   `json:"items,omitzero" range:"1,2"`
	Inner  string   `json:"inner,omitzero" text:"json"`
}

func dispatcher(t *testing.T) *Dispatcher {
	echo := Spec[echoArgs]{Name: "echo", Tab: NoTab, Run: func(_ context.Context, _ Call, a echoArgs) (reply.Result, error) {
		if a.Text == "panic" {
			panic("on purpose")
		}
		encoded, err := json.Marshal(a)
		return reply.Message(encoded), err
	}}
	hidden := echo
	hidden.Name = "hidden"
	settings := config.Defaults()
	settings.Tools = []string{"core"}
	registry := NewRegistry([]Group{{"core", []Declaration{echo}}, {"audit", []Declaration{hidden}}}, nil, Footer{})
	return NewDispatcher(registry, browser.NewAgent(home.Dir(t.TempDir()), settings), nil)
}

func TestArguments(t *testing.T) {
	d := dispatcher(t)
	for given, want := range map[string]string{
		``:     `{}`,
		`null`: `{}`,
		`{"count": "5", "on": "TRUE", "ratio": " 0.5", "text": null}`: `{"count":5,"ratio":0.5,"on":true}`,
		`{"count": 2.0, "mode": "Fast"}`:                              `{"count":2,"mode":"fast"}`,
		`{"text": 12345678901234567890}`:                              `{"text":"12345678901234567890"}`,
		`{"ref": "e1", "items": [{"selector": "a"}]}`:                 `{"target":"e1","items":[{"target":"a"}]}`,
		`{"tags": "[\"a\", \"b\"]"}`:                                  `{"tags":["a","b"]}`,
		`{"tags": "alone"}`:                                           `{"tags":["alone"]}`,
		`{"inner": {"a": 1}}`:                                         `{"inner":"{\"a\":1}"}`,

		`{"cuont": 1}`:                  `BAD_ARGS: "cuont" is not an argument. The arguments are: text, target, count`,
		`{"count": 6}`:                  `BAD_ARGS: count is 6. It must be a whole number from 1 to 5.`,
		`{"count": 1.5}`:                `BAD_ARGS: count is 1.5.`,
		`{"ratio": "NaN"}`:              `BAD_ARGS: ratio is "NaN".`,
		`{"on": "yes"}`:                 `BAD_ARGS: on is "yes". It must be true or false.`,
		`{"mode": "quick"}`:             `BAD_ARGS: mode is "quick". It must be one of fast, slow.`,
		`{"text": ["a"]}`:               `BAD_ARGS: text is ["a"]. It must be a string.`,
		`{"items": []}`:                 `BAD_ARGS: items has 0 items. It takes 1 to 2.`,
		`{"items": [{}]}`:               `BAD_ARGS: items[0].target is missing.`,
		`{"ref": "e1", "target": "e2"}`: `BAD_ARGS: target is given twice`,
		`[1]`:                           `BAD_ARGS: arguments is [1]. It must be an object`,
		`{"text": `:                     `BAD_ARGS: the arguments are not JSON`,
	} {
		if got := d.Call(t.Context(), "echo", []byte(given)).Text(); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n  gave %s\n  not  %s", given, got, want)
		}
	}
}

func TestAToolThatIsNotOfferedCannotBeCalled(t *testing.T) {
	for name, want := range map[string]string{"hidden": "POLICY_DENIED", "missing": "BAD_ARGS"} {
		if got := dispatcher(t).Call(t.Context(), name, nil).Text(); !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestAPanicFailsOnlyItsCall(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	d := dispatcher(t)
	if got := d.Call(t.Context(), "echo", []byte(`{"text": "panic"}`)).Text(); !strings.HasPrefix(got, "INTERNAL: echo hit a bug in Offstage (on purpose)") {
		t.Errorf("the panic gave %s", got)
	}
	if got := d.Call(t.Context(), "echo", nil); got.Error != nil {
		t.Errorf("the next call gave %v", got.Error)
	}
}

type brokenRecorder struct{}

func (brokenRecorder) IsRecording(context.Context) bool { return true }

func (brokenRecorder) Record(context.Context, steps.Call, func(context.Context) reply.Reply) reply.Reply {
	panic("on purpose")
}

func TestAPanicInTheRecorderEndsOneCall(t *testing.T) {
	d := dispatcher(t)
	d.Recorder = brokenRecorder{}
	if answer := d.Call(t.Context(), "echo", nil); answer.Error == nil || answer.Error.Code != fault.Internal {
		t.Errorf("got %s", answer.Text())
	}
}
