// Package read reads a page as Markdown, text or HTML, a page of the reply at a time.
package read

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/target"
	"offstage/internal/page/unread"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// framing is the room kept for the lines around the text.
	framing   = 400
	maxFrames = 3
)

// addresses matches what could carry a credential: a query or fragment with a value, or a password before a host.
var addresses = regexp.MustCompile(`[?#][^\s"'<>()=]*=[^\s"'<>()]*|\w+://[^\s"'<>()/@]*@`)

// Content is all that was read, or one page of it.
type Content struct {
	Body   string `json:"body"`
	Format string `json:"format"`
	// Part is the part of the page that was read, unless that was all of it or a target.
	Part string `json:"part,omitzero"`
	// Dialog is the topmost one open over the page.
	Dialog *target.Element `json:"dialog,omitzero"`
	// Frames are not included in the body.
	Frames []target.Element `json:"frames,omitzero"`
	// Unread says what the page shows that the body cannot hold.
	Unread string `json:"unread,omitzero"`
	// JSON is all of an address that gave JSON, whatever page of it Body holds.
	JSON  wire.Raw `json:"json,omitzero"`
	Page  int      `json:"page"`
	Pages int      `json:"pages"`
}

// Read returns an element's content or, for nil, the page's main content. An iframe stands for the page inside it.
func Read(ctx context.Context, tab *browser.Tab, within *target.Element, format string) (Content, error) {
	frame, ref := placeOf(within)
	read, err := wire.Read.In(ctx, tab, frame, wire.Reading{Format: format, Ref: ref})
	if err != nil {
		return Content{}, err
	}
	content := Content{Format: format, Part: read.Part, Frames: target.InFrame(frame, read.Frames), Page: 1, Pages: 1}
	content.Unread = reply.Lines(unread.Remark(read.Medium), unread.Partial(target.InFrame(frame, read.Partial)))
	if len(read.Dialogs) > 0 {
		content.Dialog = &target.Element{Frame: frame, Element: read.Dialogs[0]}
	}
	if read.Medium == wire.PDF {
		content.Frames = nil
		read.Text, content.Unread, err = readPDF(ctx, tab, frame)
	}
	content.Body = addresses.ReplaceAllStringFunc(read.Text, redact.URL)
	return content, err
}

// placeOf gives the ref 0 for all of a frame.
func placeOf(within *target.Element) (frame, ref int) {
	switch {
	case within == nil:
		return wire.MainFrame, 0
	case within.Inner != 0:
		return within.Inner, 0
	}
	return within.Frame, within.Ref
}

// Paged returns one page of the content, counted from 1, in a reply of at most limit characters.
func (c Content) Paged(page, limit int) (Content, error) {
	pages := split(c.Body, max(limit-framing-len(c.Unread), framing/4))
	if page > len(pages) {
		return c, fault.New(fault.BadArgs, "page is %d, but the content has %s at this maxChars.", page, reply.Count(len(pages), "page"))
	}
	c.Body, c.Page, c.Pages = pages[page-1], page, len(pages)
	return c, nil
}

// split cuts after a line where one ends in the second half of a page. The pages joined are the text.
func split(text string, size int) (pages []string) {
	for {
		end := 0
		for count := 0; count < size && end < len(text); count++ {
			_, width := utf8.DecodeRuneInString(text[end:])
			end += width
		}
		if end == len(text) {
			return append(pages, text)
		}
		if line := strings.LastIndexByte(text[:end], '\n'); line > end/2 {
			end = line + 1
		}
		pages, text = append(pages, text[:end]), text[end:]
	}
}

// Text puts the body in a fence that nothing in it can close, so that a page cannot write a line of the reply.
func (c Content) Text() string {
	if strings.TrimSpace(c.Body) == "" {
		c.Unread = cmp.Or(c.Unread, "There is no text here. browser_snapshot shows any fields and controls.")
		return c.Remarks()
	}
	fence := "```"
	for strings.Contains(c.Body, fence) {
		fence += fence
	}
	return reply.Lines(fence+c.Format, strings.TrimSuffix(c.Body, "\n"), fence, c.Remarks())
}

// Remarks say what the body leaves out, and how to get it.
func (c Content) Remarks() string {
	lines := []string{c.Unread}
	if c.Dialog != nil {
		lines = append(lines, "Open over the page: "+c.Dialog.String())
	}
	if c.Part != "" {
		lines = append(lines, "This is "+c.Part+"; target=body reads the whole page.")
	}
	if len(c.Frames) > 0 {
		var refs []string
		for _, frame := range c.Frames[:min(len(c.Frames), maxFrames)] {
			refs = append(refs, target.Ref(frame.Frame, frame.Ref))
		}
		lines = append(lines, fmt.Sprintf("%s left out; read one with target: %s.", reply.Count(len(c.Frames), "frame"), strings.Join(refs, ", ")))
	}
	if c.Page < c.Pages {
		lines = append(lines, fmt.Sprintf("Page %d of %d. For the next, repeat the call with page=%d.", c.Page, c.Pages, c.Page+1))
	}
	return reply.Lines(lines...)
}
