package diag

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// tracing is held by a test that traces in the shared browser, since Chrome records one trace at a time.
var tracing sync.Mutex

func TestATracedReloadIsColdAndNamesADevelopmentBuild(t *testing.T) {
	agent := rig.Begin(t)
	tracing.Lock()
	defer tracing.Unlock()
	var downloads atomic.Int32
	agent.Site.Handle("/hero.svg", func(w http.ResponseWriter, _ *http.Request) {
		downloads.Add(1)
		w.Header().Set("Content-Type", "image/svg+xml")
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%"/></svg>`)
	})
	rig.ServeAs(agent.Site, "/@vite/client", http.StatusOK, "", "Content-Type", "text/javascript")
	traced := func(given args, want int32, says ...string) rig.Reply {
		t.Helper()
		reply := agent.OK("browser_perf_trace", given, says...)
		if got := downloads.Load(); got != want {
			t.Fatalf("the image has been downloaded %d times, not %d", got, want)
		}
		return reply
	}
	agent.Visit(`<img src="/hero.svg" width="300" height="200">`)
	traced(args{"action": "start", "reload": true, "autoStop": true}, 2).Omits("development", "used the cache")
	agent.Site.Serve("/", `<script src="/@vite/client"></script><img src="/hero.svg" width="300" height="200">`)
	traced(args{"action": "start", "reload": true, "autoStop": true, "cache": "warm"}, 2, "development build", "used the cache")
	agent.Fails("browser_perf_trace", args{"action": "start", "cache": "cold"}, "BAD_ARGS", "go with reload")
}
