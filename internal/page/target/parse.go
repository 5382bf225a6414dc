// Package target turns what an agent calls an element into exactly one element, and a point at which to reach it.
package target

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/page/pattern"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	// A ref is also taken as a snapshot prints it.
	refPattern  = regexp.MustCompile(`^(?:\[?ref=|@)?(?:f(\d{1,9}):)?e(\d{1,9})\]?$`)
	rolePattern = regexp.MustCompile(`(?s)^role=\s*([A-Za-z]+)\s*(?:\[\s*name\s*=\s*(.*?)\s*\])?$`)
	// Playwright writes an i after a name whose case does not count, which here it never does.
	anyCase = regexp.MustCompile(`(?s)^(".*"|'.*')\s*i$`)
)

// Target is a parsed target.
type Target struct {
	// Frame is the frame that a ref names. Other targets are sought in every frame.
	Frame    int
	Selector wire.Selector

	source string
}

// Parse reads a ref, role=, text= or CSS selector, or several joined by >>. Only a page can tell whether CSS is valid.
func Parse(text string) (Target, error) {
	links := withNarrowings(splitChain(text))
	t, err := parseLink(links[0])
	t.source = strings.TrimSpace(text)
	last := &t.Selector
	for _, link := range links[1:] {
		inner, innerErr := parseLink(link)
		if inner.Selector.Ref != 0 {
			innerErr = fault.New(fault.BadArgs, "%s has a ref after >>. A ref names one element by itself, so give it alone or first.", t)
		}
		err, last.Inner = cmp.Or(err, innerErr), &inner.Selector
		last = last.Inner
	}
	return t, err
}

// isRef reports whether the target is a ref and no more.
func (t Target) isRef() bool { return t.Selector.Ref != 0 && t.Selector.Inner == nil }

func parseLink(text string) (Target, error) {
	t := Target{source: text}
	ref, role := refPattern.FindStringSubmatch(text), rolePattern.FindStringSubmatch(text)
	sought, isText := strings.CutPrefix(text, "text=")
	if err := refuse(text); err != nil && !isText {
		return t, err
	}
	switch {
	case ref != nil:
		t.Frame, _ = strconv.Atoi(ref[1])
		t.Selector.Ref, _ = strconv.Atoi(ref[2])
	case role != nil:
		t.Selector.Role = strings.ToLower(role[1])
		if role[2] != "" {
			t.Selector.Name = new(unquote(anyCase.ReplaceAllString(role[2], "$1")))
			t.Selector.MayBePattern = mayBePattern(role[2])
		}
	case isText:
		t.Selector.Text = strings.TrimSpace(unquote(strings.TrimSpace(sought)))
		t.Selector.MayBePattern = mayBePattern(strings.TrimSpace(sought))
	case quotedText.MatchString(text):
		t.Selector.Text = strings.TrimSpace(unquote(text))
		t.Selector.Exact = t.Selector.Text != ""
	case !strings.HasPrefix(text, "role="):
		t.Selector.CSS = strings.TrimPrefix(text, "css=")
	}
	if t.Selector == (wire.Selector{}) {
		return t, fault.New(fault.BadArgs, `%s is no target. Give a ref (e12), a CSS selector, role=button[name="Sign in"] or text=Sign in.`, t)
	}
	return t, nil
}

// mayBePattern leaves out plain words between slashes. They may be a path that is yet to appear, and text=/docs/ must not
// take a link called "docs" meanwhile.
func mayBePattern(text string) bool {
	source, flags, isSlashed := pattern.Slashed(text)
	return isSlashed && (strings.Contains(flags, "i") || strings.ContainsAny(source, `^$*+?|\[`))
}

// slashesAdvice explains a target that may have been meant as a regex, but was sought only as written.
func (t Target) slashesAdvice() string {
	for link := &t.Selector; link != nil; link = link.Inner {
		text := link.Text
		if link.Name != nil {
			text = *link.Name
		}
		if _, _, isSlashed := pattern.Slashed(text); isSlashed && !link.MayBePattern {
			return " Its slashes were sought as written. For a regex, leave out any quotes and add the flag i, as in text=/buy/i."
		}
	}
	return ""
}

func (t Target) String() string { return reply.Quote(t.source, 200) }

func unquote(text string) string {
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] != '"' && text[0] != '\'' {
		return text
	}
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text[1 : len(text)-1]
}

// Ref is the public name of an element.
func Ref(frame, ref int) string {
	if frame == wire.MainFrame {
		return "e" + strconv.Itoa(ref)
	}
	return fmt.Sprintf("f%d:e%d", frame, ref)
}

// Element is an element in a frame.
type Element struct {
	Frame int `json:"frame,omitzero"`
	wire.Element
}

// String names the element as a snapshot would, with its tag where role and name say too little.
func (e Element) String() string {
	kind := e.Role
	if e.Role == "generic" || e.Name == "" {
		kind = strings.Trim(strings.ReplaceAll(reply.Quote(e.Tag, 60), " ", "_"), `"`)
	}
	if e.Name != "" {
		kind += " " + reply.Quote(e.Name, 80)
	}
	if e.Ref == 0 {
		return kind
	}
	return kind + " [ref=" + Ref(e.Frame, e.Ref) + "]"
}

// InFrame returns a frame's elements with their frame.
func InFrame(frame int, elements []wire.Element) (all []Element) {
	for _, element := range elements {
		all = append(all, Element{frame, element})
	}
	return all
}
