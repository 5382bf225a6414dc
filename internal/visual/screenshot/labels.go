package screenshot

import (
	"context"
	"image"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/snapshot"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// control is where on the screen a ref can be seen.
type control struct {
	ref string
	box image.Rectangle
}

// controlsInView lists the snapshot's controls, less those that something covers.
func controlsInView(ctx context.Context, tab *browser.Tab, view wire.View) ([]control, error) {
	page, err := snapshot.Take(ctx, tab, snapshot.Scope{Viewport: true, Boxes: true})
	if err != nil {
		return nil, err
	}
	uncovered, err := uncoveredRefs(ctx, tab, page.Nodes)
	var controls []control
	var collect func([]*snapshot.Node, image.Rectangle)
	collect = func(nodes []*snapshot.Node, opening image.Rectangle) {
		for _, node := range nodes {
			var box image.Rectangle
			if uncovered[node.Ref] {
				box = onScreen(*node.Box, view).Intersect(opening)
			}
			if node.Role == "iframe" {
				collect(node.Children, box)
				continue
			}
			if !box.Empty() {
				controls = append(controls, control{node.Ref, box})
			}
			collect(node.Children, opening)
		}
	}
	collect(page.Nodes, onScreen(wire.Rect{Width: view.Viewport.Width, Height: view.Viewport.Height}, view))
	return controls, err
}

// uncoveredRefs asks each frame about its controls and iframes.
func uncoveredRefs(ctx context.Context, tab *browser.Tab, nodes []*snapshot.Node) (map[string]bool, error) {
	byFrame := map[int][]int{}
	var gather func([]*snapshot.Node)
	gather = func(nodes []*snapshot.Node) {
		for _, node := range nodes {
			if ref, err := target.Parse(node.Ref); err == nil && node.Box != nil && (node.Control || node.Role == "iframe") {
				byFrame[ref.Frame] = append(byFrame[ref.Frame], ref.Selector.Ref)
			}
			gather(node.Children)
		}
	}
	gather(nodes)
	uncovered := map[string]bool{}
	for frame, refs := range byFrame {
		seen, err := wire.Uncovered.In(ctx, tab, frame, refs)
		if err != nil && (frame == wire.MainFrame || !fault.Is(err, fault.StaleRef, fault.PageChanged)) {
			return nil, err
		}
		for _, ref := range seen {
			uncovered[target.Ref(frame, ref)] = true
		}
	}
	return uncovered, nil
}
