package server

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// restTime is how long a server must have answered no call before it looks at its heap.
	restTime = 500 * time.Millisecond
	// smallGrowth is kept, so that an ordinary call need not fault its pages in again.
	smallGrowth = 4 << 20
)

var (
	restTimer = sync.OnceValue(func() *time.Timer { return time.AfterFunc(restTime, giveMemoryBack) })
	// heapAtRest is the heap's size when it was last given back.
	heapAtRest atomic.Uint64
)

// restAfterCall has the garbage of a large page or picture given back soon. Go would keep it for minutes in a server that waits.
func restAfterCall() { restTimer().Reset(restTime) }

func giveMemoryBack() {
	if heapSize() > heapAtRest.Load()+smallGrowth {
		debug.FreeOSMemory()
		heapAtRest.Store(heapSize())
	}
}

func heapSize() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
