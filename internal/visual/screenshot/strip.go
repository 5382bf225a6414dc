package screenshot

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/files"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// windowInterval is the shortest that Chrome's quota allows between pictures of a window.
const windowInterval = 550 * time.Millisecond

// Strip is pictures of one place, taken in turn and saved to numbered files.
type Strip struct {
	// Last describes the last frame.
	Last    Photo    `json:"last"`
	Paths   []string `json:"paths"`
	AskedMs int64    `json:"askedMs"`
	// TimesMs are when each frame was asked of Chrome, from the first.
	TimesMs []int64 `json:"timesMs"`

	request Request
	sheets  []*sheet
}

// Numbered turns strip.png into strip-01.png, strip-02.png and so on.
func Numbered(path string, frames int) []string {
	extension := filepath.Ext(path)
	paths := make([]string, frames)
	for i := range paths {
		paths[i] = fmt.Sprintf("%s-%02d%s", strings.TrimSuffix(path, extension), i+1, extension)
	}
	return paths
}

// SaveStrip captures the viewport, a region or the place where an element is at first, once for each of at least
// two paths. It lets animations run.
func SaveStrip(ctx context.Context, tab *browser.Tab, request Request, interval time.Duration, gate *files.Gate, paths []string) (*Strip, error) {
	strip := &Strip{AskedMs: interval.Milliseconds(), request: request}
	if err := strip.take(ctx, tab, len(paths), interval); err != nil {
		return nil, err
	}
	for i, path := range paths {
		shot, err := strip.sheets[i].develop(request)
		if err == nil {
			strip.Last, err = shot.Save(request.Encoding, gate, path)
		}
		if err != nil {
			return nil, err
		}
		strip.Paths = append(strip.Paths, strip.Last.Path)
	}
	return strip, nil
}

func (s *Strip) take(ctx context.Context, tab *browser.Tab, frames int, interval time.Duration) error {
	c := &camera{tab: tab, why: browser.Recording, avoidsWindow: interval < windowInterval, running: true}
	return c.attempt(ctx, func() error {
		region := s.request.Region
		if s.request.Target != nil {
			subject, err := newSubject(ctx, c, s.request)
			if err != nil {
				return err
			}
			defer restore(ctx, c.tab, subject.frames...)
			sight, err := subject.show(ctx, wire.Point{})
			if err != nil {
				return err
			}
			if onScreen(sight.Seen, c.view).Empty() {
				return subject.unseen()
			}
			region = &sight.Box
		}
		return s.record(ctx, c, region, frames, interval)
	})
}

// record leaves decoding for later, so that only Chrome sets the pace.
func (s *Strip) record(ctx context.Context, c *camera, region *wire.Rect, frames int, interval time.Duration) error {
	s.TimesMs, s.sheets = nil, nil
	began := time.Now()
	for due := began; len(s.sheets) < frames; due = due.Add(interval) {
		// After a late frame the rest keep their distance, instead of crowding in to catch up.
		if wait := time.Until(due); wait <= 0 {
			due = time.Now()
		} else if err := timing.Sleep(ctx, wait); err != nil {
			return err
		}
		s.TimesMs = append(s.TimesMs, time.Since(began).Milliseconds())
		picture, err := c.shoot(ctx, s.request.direct(c.view))
		if err != nil {
			return err
		}
		frame, crop := &sheet{scale: c.view.Scale}, image.Rectangle{Max: picture.Size()}
		if region != nil {
			if crop, err = frame.region(*region, c.view, crop); err != nil {
				return err
			}
		}
		if len(s.sheets) > 0 && s.sheets[0].tiles[0].picture.Size() != picture.Size() {
			frame.caveat("The viewport changed size during the strip, as it does when the debugger's banner appears.")
		}
		frame.tiles = []tile{{picture: picture, crop: crop}}
		s.sheets = append(s.sheets, frame)
		reply.Progress(ctx, len(s.sheets), frames, "Taking the strip")
	}
	return nil
}

// Text gives the interval that was achieved beside the one that was asked for.
func (s *Strip) Text() string {
	last := len(s.Paths) - 1
	var longest int64
	for i := range last {
		longest = max(longest, s.TimesMs[i+1]-s.TimesMs[i])
	}
	return reply.Lines(
		fmt.Sprintf("%d frames, %d ms apart on average and %d at most (asked: %d). The last is %s",
			len(s.Paths), (s.TimesMs[last]-s.TimesMs[0])/int64(last), longest, s.AskedMs, s.Last.measure()),
		fmt.Sprintf("Saved to %s … %s", s.Paths[0], filepath.Base(s.Paths[last])),
		reply.Lines(s.Last.Caveats...),
	)
}
