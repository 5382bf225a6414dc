package recording

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/page/sources"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	maxMutations = 2000
	focusRing    = 3
	// askTime bounds a question to a page that may be stuck.
	askTime = 300 * time.Millisecond
)

// Layers are what each card tells besides its picture.
type Layers struct{ Console, Network, DOM, Performance bool }

// eventLog notes what a page does while it is recorded.
type eventLog struct {
	tab *browser.Tab
	// In the browser's epoch milliseconds: when the page was asked for, and when the recording began.
	opened, zero float64
	onNavigation func(url string)

	page      wire.Happenings
	mutations []wire.Mutation
	dropped   int
	paints    []wire.Painting
	secrets   []secretBoxes
	log       wire.Log
	gaps      []string
}

// secretBoxes is where the fields with secrets were, from one time until the next look.
type secretBoxes struct {
	at    time.Duration
	boxes []wire.Rect
}

// follow asks the page what has happened, again and again, until finish is called.
func (s *eventLog) follow(ctx context.Context, interval time.Duration) (finish func()) {
	following, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	fault.Go(func() {
		defer close(done)
		began := time.Now()
		for s.ask(following, began, false); timing.Sleep(following, min(interval, 100*time.Millisecond)) == nil; {
			s.ask(following, began, false)
		}
		last, cancel := context.WithTimeout(ctx, askTime)
		defer cancel()
		s.ask(last, began, true)
	})
	return func() { cancel(); <-done }
}

func (s *eventLog) ask(ctx context.Context, began time.Time, isLast bool) {
	now, err := wire.Footage.In(ctx, s.tab, wire.MainFrame, isLast)
	if err != nil {
		return // Between two documents, or stuck. Whatever was missed is in the pictures.
	}
	room := min(len(now.Mutations), maxMutations-len(s.mutations))
	s.mutations, s.dropped = append(s.mutations, now.Mutations[:room]...), s.dropped+now.Dropped+len(now.Mutations)-room
	s.paints = append(s.paints, now.Paints...)
	if !slices.Equal(now.Secrets, s.page.Secrets) {
		s.secrets = append(s.secrets, secretBoxes{time.Since(began), now.Secrets})
	}
	// A page may rewrite its query or fragment at every frame.
	path := func(url string) string { return url[:strings.IndexAny(url+"?", "?#")] }
	hasMoved := s.page.URL != "" && (now.Document != s.page.Document || path(now.URL) != path(s.page.URL))
	if s.page = now; hasMoved {
		s.onNavigation(now.URL)
	}
}

// secretsAt are the places where a secret may show in a frame. Frames and sightings come apart, so it errs both ways.
func (s *eventLog) secretsAt(at time.Duration, scale float64) (boxes []image.Rectangle) {
	for i, seen := range s.secrets {
		if seen.at <= at+askTime && (i == len(s.secrets)-1 || s.secrets[i+1].at >= at-askTime) {
			for _, box := range seen.boxes {
				boxes = append(boxes, box.Pixels(scale).Inset(-focusRing))
			}
		}
	}
	return boxes
}

func (s *eventLog) readLog(ctx context.Context, layers Layers) {
	if !layers.Console && !layers.Network {
		return
	}
	var err error
	if s.log, err = wire.ReadLog.On(ctx, s.tab, wire.LogQuery{Console: layers.Console, Requests: layers.Network, Preserved: true}); err != nil {
		s.gaps = append(s.gaps, "The console and the requests could not be read: "+fault.From(err).Message)
	}
	var lines []*wire.Line
	for i, line := range s.log.Lines {
		if line.Level == wire.LevelError || line.Level == wire.LevelWarn {
			lines = append(lines, &s.log.Lines[i])
		} else {
			s.log.Lines[i].Stack = "" // A card has little room.
		}
	}
	sources.MapStacks(ctx, s.tab, lines)
}

// event is a line for a card.
type event struct {
	// at is in the browser's epoch milliseconds.
	at      float64
	layer   string
	text    string
	isGrave bool
}

// events lists all that the layers ask for, each layer in order of time.
func (s *eventLog) events(layers Layers) (events []event) {
	for _, line := range s.log.Lines {
		events = append(events, event{line.At, "console", logs.NewLine(line).Brief(), line.Level == wire.LevelError})
	}
	for _, raw := range s.log.Requests {
		request := logs.NewRequest(raw, false)
		at := raw.Ended
		if at == 0 && raw.Began >= s.opened {
			at = s.zero + float64(time.Hour.Milliseconds())
		}
		events = append(events, event{at, "network", request.String(), request.Outcome != logs.Answered || raw.Status >= 400})
	}
	if layers.DOM {
		for _, m := range s.mutations {
			events = append(events, event{m.At, "dom", describeMutation(m), m.Sign != "~"})
		}
	}
	if layers.Performance {
		for _, painting := range s.paints {
			events = append(events, event{painting.At, "performance", describePainting(painting), false})
		}
	}
	secrets := typedSecrets(s.tab)
	for i := range events {
		events[i].text = redact.Known(events[i].text, secrets)
	}
	return slices.DeleteFunc(events, func(e event) bool { return e.at < s.opened })
}

func describeMutation(m wire.Mutation) string {
	format := map[string]string{"+": "+ %s in %s", "-": "- %s from %s", "~": "~ %s [%s]"}[m.Sign]
	return fmt.Sprintf(format, reply.Unbroken(m.Element, 60), reply.Unbroken(m.Detail, 60))
}

func describePainting(p wire.Painting) string {
	text := fmt.Sprintf("%s at %.0f ms", p.Kind, p.Value)
	if p.Kind == "layout-shift" {
		text = fmt.Sprintf("layout shift of %.3f", p.Value)
	}
	if p.Element != "" {
		text += " (" + reply.Unbroken(p.Element, 60) + ")"
	}
	return text
}

// typedSecrets adds each one's beginnings, since a page may log it at every key.
func typedSecrets(tab *browser.Tab) (secrets []string) {
	for _, secret := range tab.Secrets() {
		for end := range secret + " " {
			secrets = append(secrets, secret[:end])
		}
	}
	return secrets
}
