package timing

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

func TestTurnsComeInTheOrderOfJoining(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var queue Queue
	var places []*Place
	for range 200 {
		places = append(places, queue.Join())
	}
	var served, staying []int
	var group sync.WaitGroup
	for _, i := range random.Perm(len(places)) {
		if random.IntN(4) == 0 {
			group.Go(places[i].Leave)
			continue
		}
		staying = append(staying, i)
		group.Go(func() {
			defer places[i].Leave()
			if places[i].Wait(t.Context()) == nil {
				served = append(served, i)
			}
		})
	}
	group.Wait()
	slices.Sort(staying)
	if !slices.Equal(served, staying) {
		t.Errorf("served %v, not %v", served, staying)
	}
}

func TestAWaitForATurnCanBeCancelled(t *testing.T) {
	var queue Queue
	queue.Join()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if queue.Join().Wait(ctx) == nil {
		t.Error("the second place had its turn before the first had left")
	}
}
