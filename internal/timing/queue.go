package timing

import (
	"context"
	"slices"
	"sync"
)

// Queue gives turns one at a time, in the order of joining. Unlike a mutex, it lets a place be taken now and waited for
// later. The zero value is empty.
type Queue struct {
	mu     sync.Mutex
	places []*Place
}

// Place is in a Queue until it leaves. A nil Place has no one to wait for.
type Place struct {
	queue *Queue
	turn  chan struct{}
}

// Join takes the last place.
func (q *Queue) Join() *Place {
	q.mu.Lock()
	defer q.mu.Unlock()
	place := &Place{queue: q, turn: make(chan struct{})}
	q.places = append(q.places, place)
	if len(q.places) == 1 {
		close(place.turn)
	}
	return place
}

// First returns the place whose turn it is, or nil.
func (q *Queue) First() *Place {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.places) == 0 {
		return nil
	}
	return q.places[0]
}

// Wait returns once every earlier place has left, or this one has.
func (p *Place) Wait(ctx context.Context) error {
	if p == nil {
		return nil
	}
	select {
	case <-p.turn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave ends the place's turn, or gives it up. It may be called again.
func (p *Place) Leave() {
	if p == nil {
		return
	}
	q := p.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	index := slices.Index(q.places, p)
	if index < 0 {
		return
	}
	q.places = slices.Delete(q.places, index, index+1)
	if index > 0 {
		close(p.turn)
	} else if len(q.places) > 0 {
		close(q.places[0].turn)
	}
}
