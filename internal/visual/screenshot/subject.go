package screenshot

import (
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

const restoreTime = 2 * time.Second

// subject is an element or a page's content, which may have to be scrolled to in every frame up to the top.
type subject struct {
	camera  *camera
	element *target.Element
	content bool
	// frames begins with the subject's own and ends with the top one.
	frames []int
}

func newSubject(ctx context.Context, c *camera, request Request) (*subject, error) {
	s := &subject{camera: c, element: request.Target, content: request.FullPage}
	if s.element != nil && s.element.Frame != wire.MainFrame {
		parents, err := parentFrames(ctx, c.tab)
		if err != nil {
			return nil, err
		}
		for frame := s.element.Frame; frame != wire.MainFrame; frame = parents[frame] {
			s.frames = append(s.frames, frame)
		}
	}
	s.frames = append(s.frames, wire.MainFrame)
	return s, nil
}

// show brings the subject into view from a point of it onwards, and says where it lies in the tab's viewport.
func (s *subject) show(ctx context.Context, from wire.Point) (sight wire.Revealed, err error) {
	reveal := func(ctx context.Context) (moved bool, err error) {
		sight, err = s.reveal(ctx, from)
		return sight.Moved, err
	}
	// What a scroll loads can move the subject again. On a page that never stops, the last measurement stands.
	for range 3 {
		if moved, err := s.camera.settled(ctx, s.frames[0], reveal); err != nil || !moved {
			return sight, err
		}
	}
	return sight, promptly(ctx, func(ctx context.Context) error {
		_, err := reveal(ctx)
		return err
	})
}

func (s *subject) reveal(ctx context.Context, from wire.Point) (wire.Revealed, error) {
	asked := wire.Revealing{Content: s.content, From: from}
	if s.element != nil {
		asked.Ref = s.element.Ref
	}
	sight, err := wire.Reveal.In(ctx, s.camera.tab, s.frames[0], asked)
	for i := 1; i < len(s.frames) && err == nil; i++ {
		var outer wire.Revealed
		inner := wire.InnerSight{Frame: s.frames[i-1], Box: sight.Box, Seen: sight.Seen}
		outer, err = wire.Reveal.In(ctx, s.camera.tab, s.frames[i], wire.Revealing{Inner: &inner})
		sight.Box, sight.Seen, sight.Moved = outer.Box, outer.Seen, sight.Moved || outer.Moved
	}
	return sight, err
}

// restore outlives a cancelled call. A frame that cannot be reached puts itself back a little later.
func restore(ctx context.Context, tab *browser.Tab, frames ...int) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTime)
	defer cancel()
	for _, frame := range frames {
		_, _ = wire.Restore.In(ctx, tab, frame, wire.None{})
	}
}

func (s *subject) unseen() error {
	if s.element == nil {
		return fault.New(fault.NotActionable, "the page has no area to capture. Wait for it to load.")
	}
	return fault.New(fault.NotActionable, "%s cannot be scrolled into view. Open whatever holds it first.", s.element)
}
