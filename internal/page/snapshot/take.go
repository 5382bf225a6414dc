// Package snapshot reads a page as a tree of roles and names, and renders it, searches it and tells what changed.
package snapshot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Page is a tab's frames as one tree.
type Page struct {
	Tab   string `json:"tab"`
	URL   string `json:"url"`
	Title string `json:"title"`
	// Dialogs are topmost first.
	Dialogs []target.Element `json:"dialogs,omitzero"`
	Alerts  []string         `json:"alerts,omitzero"`
	Focus   *target.Element  `json:"focus,omitzero"`
	Nodes   []*Node          `json:"nodes"`
	// OffScreen counts what a viewport scope left out.
	OffScreen int       `json:"offScreen,omitzero"`
	View      wire.View `json:"view"`
	// Partial are the editors and grids that keep only some of their lines in the page.
	Partial []target.Element `json:"partial,omitzero"`
	Medium  wire.Medium      `json:"medium,omitzero"`
	// Tools names those that the page offers through WebMCP.
	Tools []string `json:"tools,omitzero"`

	// After an action, atInput is the page as the action found it, and iframesAtInput are those in its top frame.
	atInput, iframesAtInput []*Node
	ownWork                 ownWork
	isAllOwnWork            bool
	// near are the refs of what had the input and of its ancestors.
	near  []string
	hints hints
	// alertLines are Alerts as the text gives them, where a status is told from an alert.
	alertLines []string
	// remarks say what was not read of the PDFs.
	remarks  []string
	document float64
	// bases has each frame of a whole page as it was sent.
	bases map[int]base
}

// base is a frame's snapshot, to which the next can come as a patch.
type base struct {
	version  int
	branches []branch
}

// Scope narrows a snapshot. The zero value is the whole page.
type Scope struct {
	Within   *target.Element
	Viewport bool
	Boxes    bool
	// AllRefs gives every line a ref, text too.
	AllRefs bool
	// WholeValues cuts no value short, and WithPDFs reads the text of any PDF too.
	WholeValues, WithPDFs bool
}

// Take reads the page as it is now. A frame that cannot be read is named in the tree, and fails nothing.
func Take(ctx context.Context, tab *browser.Tab, scope Scope) (*Page, error) {
	r := newReader(tab, wire.Scope{Viewport: scope.Viewport, Boxes: scope.Boxes, AllRefs: scope.AllRefs, WholeValues: scope.WholeValues})
	r.withPDFs = scope.WithPDFs
	if scope.Within == nil {
		return r.take(ctx, wire.MainFrame, 0)
	}
	if scope.Boxes && scope.Within.Frame != wire.MainFrame {
		reply.Note(ctx, "Boxes are measured in the viewport of frame f%d.", scope.Within.Frame)
	}
	return r.take(ctx, scope.Within.Frame, scope.Within.Ref)
}

// Later is Take for the whole page, in two parts. The read can travel with another request, and take finishes it, or
// makes it if it did not.
func Later(tab *browser.Tab) (read *wire.Pending, take func(context.Context) (*Page, error)) {
	r := newReader(tab, wire.Scope{})
	top := wire.Snapshot.Later(wire.MainFrame, r.scopeOf(wire.MainFrame, 0))
	r.sent = map[int]wire.Future[wire.Tree]{wire.MainFrame: top}
	return top.Pending, func(ctx context.Context) (*Page, error) { return r.take(ctx, wire.MainFrame, 0) }
}

// reader takes one snapshot. It lists the tab's frames only if it meets an iframe that does not know its own.
type reader struct {
	tab   *browser.Tab
	scope wire.Scope
	// bases are those of the page last seen, and sent the trees that came with another request.
	bases    map[int]base
	sent     map[int]wire.Future[wire.Tree]
	withPDFs bool
	isListed bool
	frames   []wire.FrameInfo
}

var errUnlisted = errors.New("the page has frames that were not listed")

func newReader(tab *browser.Tab, scope wire.Scope) *reader {
	r := &reader{tab: tab, scope: scope}
	if before := browser.Local[lastSeen](tab).page; before != nil {
		r.bases = before.bases
	}
	return r
}

// scopeOf is what to ask of a frame, or of the element in it that ref names.
func (r *reader) scopeOf(frame, ref int) wire.Scope {
	scope := r.scope
	scope.Ref, scope.Since = ref, r.bases[frame].version
	return scope
}

func (r *reader) take(ctx context.Context, frame, ref int) (*Page, error) {
	page, err := r.read(ctx, frame, ref)
	if errors.Is(err, errUnlisted) {
		// The walk that has just been made need not be made again.
		r.isListed, r.sent, r.scope.Reuse = true, nil, true
		if r.frames, err = wire.ListFrames.On(ctx, r.tab, wire.None{}); err == nil {
			page, err = r.read(ctx, frame, ref)
		}
	}
	if err != nil {
		return nil, err
	}
	page.Tab, page.iframesAtInput = r.tab.Handle, nil
	return page, nil
}

func (r *reader) tree(ctx context.Context, frame, ref int) (wire.Tree, error) {
	if tree, err := r.sent[frame].Get(); !errors.Is(err, wire.ErrNotRun) {
		return tree, err
	}
	if frame != wire.MainFrame {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, target.FrameTime)
		defer cancel()
	}
	return wire.Snapshot.In(ctx, r.tab, frame, r.scopeOf(frame, ref))
}

// read returns a frame with those inside it, which are read all at once.
func (r *reader) read(ctx context.Context, frame, ref int) (*Page, error) {
	tree, err := r.tree(ctx, frame, ref)
	if err != nil {
		return nil, err
	}
	page, iframes, err := build(frame, tree, r.bases[frame].branches)
	if err != nil {
		return nil, err
	}
	if page.Medium == wire.PDF && r.withPDFs {
		return page, r.readPDF(ctx, frame, page)
	}
	isUnknown := func(iframe *Node) bool { return iframe.frame == 0 }
	isUnknownBlob := func(iframe *Node) bool { return isUnknown(iframe) && strings.HasPrefix(iframe.URL, "blob:") }
	if !r.isListed && slices.ContainsFunc(iframes, isUnknown) {
		if slices.ContainsFunc(iframes, isUnknownBlob) {
			_, err = wire.ReachBlobs.On(ctx, r.tab, wire.None{})
		}
		return nil, cmp.Or(err, errUnlisted)
	}

	failures := make([]error, len(iframes))
	inner := make([]*Page, len(iframes))
	var reading fault.Group
	for i, iframe := range iframes {
		if isUnknown(iframe) {
			iframe.Unread = r.whyUnknown(iframe, frame)
			continue
		}
		reading.Go(func() { inner[i], failures[i] = r.read(ctx, iframe.frame, 0) })
	}
	reading.Wait()
	for i, iframe := range iframes {
		switch {
		case errors.Is(failures[i], errUnlisted):
			return nil, errUnlisted
		case failures[i] != nil:
			iframe.Unread = whyUnread(failures[i])
		case inner[i] != nil:
			page.graft(iframe, inner[i])
		}
		page.graftAtInput(iframe, inner[i])
	}
	return page, nil
}

// whyUnknown explains an iframe whose frame never introduced itself.
func (r *reader) whyUnknown(iframe *Node, parent int) (cause string) {
	if strings.HasPrefix(iframe.URL, "chrome-extension:") {
		return "it belongs to another extension"
	}
	for _, frame := range r.frames {
		if frame.Parent != parent || frame.Unreadable == "" {
			continue
		}
		if cause != "" && cause != frame.Unreadable {
			return "it did not load, or Chrome lets no extension into it"
		}
		cause = frame.Unreadable
	}
	return cmp.Or(cause, "it has not loaded")
}

func whyUnread(err error) string {
	if fault.Is(err, fault.RestrictedPage) {
		return "it failed to load, or Chrome lets no extension into it"
	}
	return "it did not answer"
}

func (p *Page) graft(iframe *Node, inner *Page) {
	iframe.Children, iframe.Medium = inner.Nodes, inner.Medium
	if iframe.Box != nil {
		walk(inner.Nodes, func(node *Node) {
			if node.Box != nil {
				node.Box.X += iframe.Box.X
				node.Box.Y += iframe.Box.Y
			}
		})
	}
	p.Dialogs = append(p.Dialogs, inner.Dialogs...)
	p.Alerts = append(p.Alerts, inner.Alerts...)
	p.alertLines = append(p.alertLines, inner.alertLines...)
	p.Partial = append(p.Partial, inner.Partial...)
	p.remarks = append(p.remarks, inner.remarks...)
	p.near = append(inner.near, p.near...)
	p.hints = hints{cmp.Or(inner.hints.moved, p.hints.moved), append(p.hints.rewritten, inner.hints.rewritten...)}
	maps.Copy(p.ownWork.texts, inner.ownWork.texts)
	maps.Copy(p.ownWork.refs, inner.ownWork.refs)
	maps.Copy(p.ownWork.frames, inner.ownWork.frames)
	if inner.isAllOwnWork {
		p.ownWork.frames[iframe.Ref] = true
	}
	p.OffScreen += inner.OffScreen
	maps.Copy(p.bases, inner.bases)
	if p.Focus != nil && inner.Focus != nil && target.Ref(p.Focus.Frame, p.Focus.Ref) == iframe.Ref {
		p.Focus = inner.Focus
	}
}

// graftAtInput fills in the same iframe as the action found it. inner is nil if the frame could not be read.
func (p *Page) graftAtInput(iframe *Node, inner *Page) {
	for _, earlier := range p.iframesAtInput {
		if earlier.Ref != iframe.Ref {
			continue
		}
		earlier.Unread = iframe.Unread
		if inner != nil {
			earlier.Children = inner.atInput
		}
	}
}
