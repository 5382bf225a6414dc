// Package reply is what a call gives back: a typed result that renders itself, and what happened beside it.
//
// It is in the base layer, and may import only other base packages.
package reply

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/redact"
)

// Result is a tool's own answer. Its exported fields are its structured form.
type Result interface {
	Text() string
}

// Illustrated is a Result with pictures.
type Illustrated interface {
	Images() []Image
}

// Partial is a Result that is shown even when its call fails, because it tells how far the call got.
type Partial interface {
	Result
	Partial()
}

// Verdict is what a check concludes. Blocked means that it could not be made, which is never a pass.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "PASS"
	Fail    Verdict = "FAIL"
	Blocked Verdict = "BLOCKED"
)

// Judged is a Result with a verdict, which a shell's exit status and a session's report follow. The verdict is empty
// if none was asked for, as of an audit without --fail-on.
type Judged interface {
	Verdict() Verdict
}

// Image is an encoded picture that fits the image budget.
type Image struct {
	MIME string `json:"mime"`
	Data []byte `json:"data"`
}

// Message is a Result that is only words.
type Message string

// Text returns the words.
func (m Message) Text() string { return string(m) }

// Say formats a Message.
func Say(format string, args ...any) Message { return Message(fmt.Sprintf(format, args...)) }

// Section is an extra that the caller asked for with include.
type Section struct {
	Name   string       `json:"name"`
	Result Result       `json:"result,omitzero"`
	Error  *fault.Error `json:"error,omitzero"`
}

// Reply is the whole answer to one call. A call that got part of the way has both a Result and an Error.
type Reply struct {
	Tool     string       `json:"tool"`
	Tab      string       `json:"tab,omitzero"`
	Error    *fault.Error `json:"error,omitzero"`
	Result   Result       `json:"result,omitzero"`
	Notes    []string     `json:"notes,omitzero"`
	Sections []Section    `json:"sections,omitzero"`
	// Pictures are where a shell saved the images.
	Pictures []string `json:"pictures,omitzero"`

	secrets []string
}

// Hiding returns the reply with those values redacted in all of its text and of its structured form.
func (r Reply) Hiding(secrets []string) Reply {
	r.secrets = secrets
	if r.Error != nil {
		r.Error = new(*r.Error)
		r.Error.Message = redact.Known(r.Error.Message, secrets)
	}
	return r
}

// MarshalJSON gives the structured form.
func (r Reply) MarshalJSON() ([]byte, error) { return r.JSON() }

// JSON is MarshalJSON with options.
func (r Reply) JSON(options ...json.Options) ([]byte, error) {
	type fields Reply
	text, err := lenient.Marshal(fields(r), options...)
	return []byte(redact.KnownInJSON(string(text), r.secrets)), err
}

// Text renders the reply for an agent.
func (r Reply) Text() string {
	var parts []string
	if r.Error != nil {
		parts = append(parts, r.Error.Error())
	}
	if r.Result != nil {
		parts = append(parts, r.Result.Text())
	}
	parts = append(parts, r.Notes...)
	for _, section := range r.Sections {
		if section.Error != nil {
			parts = append(parts, fmt.Sprintf("\n## %s (unavailable: %v)", section.Name, section.Error))
		} else {
			parts = append(parts, "\n## "+section.Name, section.Result.Text())
		}
	}
	return redact.Known(Lines(parts...), r.secrets)
}

// Verdict is the result's, if it has one.
func (r Reply) Verdict() Verdict {
	if judged, ok := r.Result.(Judged); ok {
		return judged.Verdict()
	}
	return ""
}

// Images returns the pictures of the result, then those of the sections.
func (r Reply) Images() (images []Image) {
	results := []Result{r.Result}
	for _, section := range r.Sections {
		results = append(results, section.Result)
	}
	for _, result := range results {
		if illustrated, ok := result.(Illustrated); ok {
			images = append(images, illustrated.Images()...)
		}
	}
	return images
}

type notesKey struct{}

type notes struct {
	sync.Mutex
	lines []string
}

// Collect returns a context that takes notes, and the function that reads them.
func Collect(ctx context.Context) (context.Context, func() []string) {
	n := new(notes)
	return context.WithValue(ctx, notesKey{}, n), func() []string {
		n.Lock()
		defer n.Unlock()
		return slices.Clone(n.lines)
	}
}

// Note adds a line to the running call's reply, once, whether the call succeeds or fails.
func Note(ctx context.Context, format string, args ...any) {
	if n, ok := ctx.Value(notesKey{}).(*notes); ok {
		n.Lock()
		defer n.Unlock()
		if line := fmt.Sprintf(format, args...); line != "" && !slices.Contains(n.lines, line) {
			n.lines = append(n.lines, line)
		}
	}
}

// Lines joins the parts that are not empty.
func Lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}
