package browser

import (
	"context"
	"fmt"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// maxNews bounds what waits for an agent that makes no call.
const maxNews = 10

// hear takes an event about who holds a tab. A handed tab becomes current only if none is: a call already on its way
// must not go to another tab than the agent meant, nor one in an isolated browser to the person's.
func (a *Agent) hear(tab *Tab, event wire.Message) {
	var line, taker string
	switch _ = wire.Unmarshal(event.Body, &taker); {
	case event.Op == string(wire.Handed):
		line = fmt.Sprintf("The person has handed you tab %s.", tab.Handle)
	case taker == "":
		line = fmt.Sprintf("The person has taken tab %s from you.", tab.Handle)
	default:
		line = fmt.Sprintf("Agent %s has taken tab %s from you.", reply.Quote(taker, 40), tab.Handle)
	}
	if event.Op == string(wire.Taken) {
		fault.Go(tab.debugger.reset) // It waits for a call in flight, whose answer this goroutine has yet to read.
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if event.Op == string(wire.Handed) && a.current == nil && a.within == nil {
		a.current = tab
	}
	a.news = append(a.news[max(0, len(a.news)-maxNews+1):], line)
}

// TellNews notes in the running call's reply what has happened to the agent's claims since the last one.
func (a *Agent) TellNews(ctx context.Context) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, line := range a.news {
		reply.Note(ctx, "%s", line)
	}
	a.news = nil
}

// Intent is what the extension is told of a call as it begins.
type Intent struct {
	Tool string
	// Acts is set unless the call only reads or checks. Changes is set for a call that --read-only would refuse.
	Acts, Changes bool
}

type intentKey struct{}

// WithIntent describes the call that is running.
func WithIntent(ctx context.Context, intent Intent) context.Context {
	return context.WithValue(ctx, intentKey{}, intent)
}

func intentOf(ctx context.Context) Intent {
	intent, _ := ctx.Value(intentKey{}).(Intent)
	return intent
}
