package server

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/internal/timing"
)

// arrivals keeps the order in which a client sent its calls. The SDK gives each call a goroutine, and those race.
type arrivals struct {
	queue timing.Queue
	// places holds, by request id, the place of each call that has been read and not yet answered.
	places sync.Map
}

// placeOf gives a call that came over HTTP the last place. Separate requests have no order but that of arriving.
func (a *arrivals) placeOf(id jsonrpc.ID) *timing.Place {
	if place, isKnown := a.places.Load(id); isKnown {
		return place.(*timing.Place)
	}
	return a.queue.Join()
}

type orderedTransport struct {
	mcp.Transport
	arrivals *arrivals
}

func (t orderedTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return orderedConnection{connection, t.arrivals}, err
}

type orderedConnection struct {
	mcp.Connection
	arrivals *arrivals
}

func (c orderedConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	request, isRequest := message.(*jsonrpc.Request)
	if !isRequest || request.Method != "tools/call" || !request.ID.IsValid() {
		return message, err
	}
	if _, isTaken := c.arrivals.places.Load(request.ID); !isTaken {
		c.arrivals.places.Store(request.ID, c.arrivals.queue.Join())
	}
	return message, err
}

// Write frees the place of a call that the SDK refused, and that so never reached a tool.
func (c orderedConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, isResponse := message.(*jsonrpc.Response); isResponse {
		if place, isKnown := c.arrivals.places.LoadAndDelete(response.ID); isKnown {
			place.(*timing.Place).Leave()
		}
	}
	return c.Connection.Write(ctx, message)
}
