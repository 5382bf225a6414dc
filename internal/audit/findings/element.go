package findings

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Element is where in a page a finding is.
type Element struct {
	// Ref is empty if the element was in a scratch tab.
	Ref string `json:"ref,omitzero"`
	// Role is the tag of an element that has none.
	Role     string `json:"role"`
	Name     string `json:"name,omitzero"`
	Selector string `json:"selector"`
	// Frame is the address of its frame, unless that is the top one.
	Frame string    `json:"frame,omitzero"`
	Box   wire.Rect `json:"box"`
	// Key is the same for the same element on another page, or in another run.
	Key string `json:"key"`

	frame, ref int
}

// Saying is an instance that no element stands for.
func Saying(format string, args ...any) Instance {
	return Instance{Detail: fmt.Sprintf(format, args...)}
}

// AtRef is an instance at an element, which Report.Cite has yet to ask the page about.
func AtRef(frame, ref int, detail string) Instance {
	return Instance{Element: &Element{Ref: target.Ref(frame, ref), frame: frame, ref: ref}, Detail: detail}
}

func elementOf(frame int, cited wire.Citation) *Element {
	box, key := cited.Box, sha256.Sum256([]byte(cited.Signature))
	element := &Element{
		Ref: target.Ref(frame, cited.Ref), Role: cited.Role, Name: cited.Name, Selector: cited.Selector, Frame: redact.URL(cited.Frame),
		Box: wire.Rect{X: math.Round(box.X), Y: math.Round(box.Y), Width: math.Round(box.Width), Height: math.Round(box.Height)},
		Key: fmt.Sprintf("%x", key[:6]), frame: frame, ref: cited.Ref,
	}
	if cited.Role == "generic" {
		element.Role = cited.Tag
	}
	return element
}

// Cite completes the elements that AtRef began. One that has left the page since keeps its finding.
func (r *Report) Cite(ctx context.Context, tab wire.Caller) error {
	waiting := map[int][]*Element{}
	for _, element := range r.elements() {
		if element.Role == "" {
			element.Role = "element"
			waiting[element.frame] = append(waiting[element.frame], element)
		}
	}
	for frame, elements := range waiting {
		var refs []int
		cited := map[int]*wire.Citation{}
		for _, element := range elements {
			if _, isAsked := cited[element.ref]; !isAsked {
				refs, cited[element.ref] = append(refs, element.ref), nil
			}
		}
		citations, err := wire.Cite.In(ctx, tab, frame, refs)
		if err != nil && frame == wire.MainFrame {
			return err
		}
		for i, citation := range citations {
			cited[citation.Ref] = &citations[i]
		}
		for _, element := range elements {
			if citation := cited[element.ref]; citation != nil {
				*element = *elementOf(frame, *citation)
			}
		}
	}
	return nil
}

// ForgetRefs is for findings from a scratch tab, whose refs would name other elements in the agent's.
func (r *Report) ForgetRefs() {
	for _, element := range r.elements() {
		element.Ref, element.ref = "", 0
	}
}

// elements takes each finding's first, then each one's second, so that those which a reply lists come early.
func (r *Report) elements() (all []*Element) {
	for i, rest := 0, slices.Concat(r.Findings, r.Undecided); len(rest) > 0; i++ {
		rest = slices.DeleteFunc(rest, func(f Finding) bool { return len(f.Instances) <= i })
		for _, finding := range rest {
			if element := finding.Instances[i].Element; element != nil {
				all = append(all, element)
			}
		}
	}
	return all
}

func (e *Element) String() string {
	text := reply.Unbroken(e.Role, 40)
	if e.Name != "" {
		text += " " + reply.Quote(e.Name, 60)
	}
	if e.Ref != "" {
		text += " [ref=" + e.Ref + "]"
	}
	if e.Selector == "" {
		return text + ", since removed"
	}
	text += " at " + reply.Quote(e.Selector, 300)
	if e.Frame != "" && e.Ref == "" {
		text += " in frame " + reply.URL(e.Frame)
	}
	return text
}
