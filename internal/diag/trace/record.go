package trace

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/wire"
)

const (
	// MaxOpen is how long the debugger stays for a trace that nobody stops.
	MaxOpen = 5 * time.Minute

	chunkBytes  = 1 << 20
	abandonTime = 5 * time.Second
)

// categories are those of DevTools' Performance panel, less screenshots and the sources of scripts.
var categories = []string{
	"blink.console", "blink.user_timing", "devtools.timeline", "disabled-by-default-devtools.timeline",
	"disabled-by-default-devtools.timeline.frame", "disabled-by-default-devtools.timeline.stack",
	"disabled-by-default-v8.cpu_profiler", "disabled-by-default-layout_shift.debug", "latencyInfo", "loading", "v8.execute", "v8",
}

// recording is a tab's open trace, if completed is set.
type recording struct {
	debugger *browser.Debugger
	path     string
	frames   []browser.ProtocolFrame
	// completed closes if the debugger goes, and the trace with it.
	completed   <-chan wire.Raw
	unsubscribe func()
}

// Start wakes the tab and begins a trace that will be saved at path, or in the output folder for "".
func Start(ctx context.Context, tab *browser.Tab, gate *files.Gate, path string) error {
	if err := checkPath(gate, path); err != nil {
		return err
	}
	open := browser.Local[recording](tab)
	if open.isRunning() {
		return fault.New(fault.BadArgs, "tab %s is being traced already. End that with the action stop.", tab.Handle)
	}
	debugger, err := tab.Keep(ctx, browser.Recording, time.Now().Add(MaxOpen))
	if err != nil {
		return err
	}
	*open = recording{debugger: debugger, path: path}
	open.completed, open.unsubscribe = debugger.Subscribe(tracing.TracingComplete.Method)
	if open.frames, err = debugger.Frames(ctx); err == nil {
		_, err = cdp.Call(ctx, debugger, tracing.Start, tracing.StartParams{
			TransferMode: tracing.StartTransferModeReturnAsStream, StreamCompression: tracing.StreamCompressionGzip,
			TraceConfig: &tracing.TraceConfig{IncludedCategories: categories, ExcludedCategories: []string{"*"}},
		})
	}
	if err != nil {
		Abandon(ctx, tab)
	}
	if fault.IsRefusalOf(err, tracing.Start.Method) {
		return fault.New(fault.DebuggerUnavailable, "Chrome records one trace at a time, and another tab or DevTools is recording. "+
			"Try again when that has stopped.")
	}
	return err
}

func checkPath(gate *files.Gate, path string) (err error) {
	if path != "" {
		_, err = gate.Check(path, files.Artifact)
	}
	return err
}

func (r *recording) isRunning() bool {
	select {
	case <-r.completed:
		return false
	default:
		return r.completed != nil
	}
}

// Stop ends the tab's trace and saves it at path or, for "", where Start was told. A bad path leaves it running.
func Stop(ctx context.Context, tab *browser.Tab, gate *files.Gate, path string) (Report, error) {
	open := browser.Local[recording](tab)
	switch {
	case open.completed == nil:
		return Report{}, fault.New(fault.NotFound, "tab %s is not being traced. Begin with the action start.", tab.Handle)
	case !open.isRunning():
		*open = recording{}
		return Report{}, errLost
	case path == "" && open.path == "":
		path = gate.Output("trace.json.gz")
	case path == "":
		path = open.path
	}
	file, err := gate.Create(path, files.Artifact)
	if err != nil {
		return Report{}, err
	}
	defer file.Abort()
	defer open.release(ctx, tab)
	done, err := open.end(ctx)
	if err != nil {
		return Report{}, err
	}
	recorded, err := open.fetch(ctx, done.Stream)
	if err != nil {
		return Report{}, err
	}
	report, err := save(ctx, recorded, open.frames, tab.Secrets(), file, strings.HasSuffix(strings.ToLower(path), ".gz"))
	if err != nil {
		return Report{}, err
	}
	mapTasks(ctx, tab, report.LongTasks)
	if done.DataLossOccurred {
		report.Gaps = append(report.Gaps, "Chrome's buffer filled up, so the end of the trace is missing. Record a shorter one.")
	}
	report.Path, err = file.Commit()
	return report, err
}

var errLost = fault.New(fault.DebuggerUnavailable, "the trace was lost when the debugger detached, as it does on Cancel, "+
	"when advanced mode goes off, and after %v minutes. Record it again.", MaxOpen.Minutes())

// Abandon ends the tab's trace without reading it, even for a call that was cancelled.
func Abandon(ctx context.Context, tab *browser.Tab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abandonTime)
	defer cancel()
	open := browser.Local[recording](tab)
	if open.completed == nil {
		return
	}
	defer open.release(ctx, tab)
	if done, err := open.end(ctx); err == nil {
		open.close(ctx, done.Stream)
	}
}

func (r *recording) end(ctx context.Context) (done tracing.EventTracingComplete, err error) {
	if _, err := cdp.Call(ctx, r.debugger, tracing.End, cdp.Empty{}); fault.Is(err, fault.DebuggerUnavailable) {
		return done, errLost
	} else if err != nil {
		return done, err
	}
	select {
	case raw, ok := <-r.completed:
		if !ok {
			return done, errLost
		}
		return done, wire.Unmarshal(raw, &done)
	case <-ctx.Done():
		return done, ctx.Err()
	}
}

// release lets the lease linger as usual again.
func (r *recording) release(ctx context.Context, tab *browser.Tab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abandonTime)
	defer cancel()
	if r.isRunning() {
		_, _ = tab.Keep(ctx, browser.Recording, time.Time{}) // Failing that, the lease ends with MaxOpen.
	}
	r.unsubscribe()
	*r = recording{}
}

// fetch returns the trace as Chrome gzipped it, a tenth of its size or less.
func (r *recording) fetch(ctx context.Context, stream io.StreamHandle) (recorded []byte, err error) {
	defer r.close(ctx, stream)
	for chunk := (io.ReadResult{}); !chunk.EOF; recorded = append(recorded, chunk.Data...) {
		if chunk, err = cdp.Call(ctx, r.debugger, io.Read, io.ReadParams{Handle: stream, Size: chunkBytes}); err != nil {
			return nil, err
		}
	}
	return recorded, nil
}

func (r *recording) close(ctx context.Context, stream io.StreamHandle) {
	_, _ = cdp.Call(ctx, r.debugger, io.Close, io.CloseParams{Handle: stream}) // Detaching closes it too.
}
