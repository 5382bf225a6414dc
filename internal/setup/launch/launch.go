// Package launch runs the private browser: a Chromium or Chrome with a throwaway profile and our extension.
//
// Nothing of it outlives this process. The browser exits when its debugging pipe closes, and a sweeper process
// removes its files if we die before we can.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"offstage/internal/fault"
	"offstage/internal/storagestate"
)

// startLimit allows for a cold disk and a busy machine.
const startLimit = time.Minute

// Options describe the browser to start.
type Options struct {
	// Executable is what Find returned.
	Executable string
	Headed     bool
	// Extension is copied and loaded, along with the Extra files, which are named by slash-separated paths.
	Extension fs.FS
	Extra     map[string][]byte
	// Downloads is the folder for the browser's downloads. Without one they go with the profile.
	Downloads string
	// SignIn, if set, is loaded before any page is.
	SignIn                  *storagestate.State
	Proxy                   string
	IgnoreCertificateErrors bool
}

// Browser is a running private browser.
type Browser struct {
	pipe *pipe
	stop func()
	done chan struct{}
}

// Start returns once the extension is loaded. ctx limits the start, not the browser's life.
func Start(ctx context.Context, options Options) (*Browser, error) {
	if options.Headed && runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, fault.New(fault.NoBrowser, "--headed needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. "+
			"Set one for this server, or drop --headed.")
	}
	dir, err := newScratch(options.Executable)
	if err != nil {
		return nil, fault.New(fault.NoBrowser, "there is nowhere to put the private browser's profile: %v. Check the temporary folder.", err)
	}
	var log tail
	b, err := run(dir, options, &log)
	if err != nil {
		return nil, fault.New(fault.NoBrowser, "%s could not be started: %v. Name another Chromium or Chrome with --browser-path.",
			options.Executable, err)
	}

	limited, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	keep := context.AfterFunc(limited, b.stop)
	err = b.setUp(dir.extension())
	isUp := err == nil
	if isUp && options.SignIn != nil {
		err = b.signIn(options.SignIn)
	}
	if keep() && err == nil {
		return b, nil
	}
	b.Close()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("it did not answer within %v", startLimit)
	case isUp:
		return nil, fault.New(fault.BadArgs, "the browser did not take the storage state: %v. Save the state again.", err)
	}
	return nil, fault.New(fault.NoBrowser, "%s did not start: %v%s. Name another Chromium or Chrome with --browser-path.",
		options.Executable, err, log.lastWords())
}

// run starts the processes. Whatever it returns, dir is removed in the end.
func run(dir scratch, options Options, log *tail) (b *Browser, err error) {
	sweeper, err := startSweeper(dir)
	defer func() {
		if err != nil {
			dir.remove()
			sweeper.dismiss()
		}
	}()
	if err != nil {
		return nil, err
	}
	if err := dir.fill(options); err != nil {
		return nil, err
	}

	cmd := exec.Command(options.Executable, privateFlags(runtime.GOOS, dir.profile(), options)...)
	cmd.Env = dir.environment()
	cmd.Stderr = log
	cmd.WaitDelay = 200 * time.Millisecond // The browser's children share its stderr.
	pipe, err := startWithPipe(cmd)
	if err != nil {
		return nil, err
	}
	sweeper.watch(cmd.Process)

	b = &Browser{pipe: pipe, done: make(chan struct{}), stop: sync.OnceFunc(func() { killTree(cmd.Process) })}
	fault.Go(func() {
		defer close(b.done)
		_ = cmd.Wait() // Being killed is its usual end.
		b.stop()
		pipe.close()
		dir.remove()
		sweeper.dismiss()
	})
	return b, nil
}

func (b *Browser) setUp(extensionDir string) error {
	// Branded Chrome ignores --load-extension.
	if err := b.pipe.call("Extensions.loadUnpacked", object{"path": extensionDir}, nil); err != nil {
		return err
	}
	if err := b.fitWindow(); errors.Is(err, errExited) {
		return err
	}
	return nil // Where the browser cannot size a window by its contents, --window-size comes close.
}

func (b *Browser) fitWindow() error {
	var list struct {
		TargetInfos []struct{ TargetID string }
	}
	if err := b.pipe.call("Target.getTargets", object{"filter": []object{{"type": "page"}}}, &list); err != nil || len(list.TargetInfos) == 0 {
		return err
	}
	var window struct{ WindowID int }
	if err := b.pipe.call("Browser.getWindowForTarget", object{"targetId": list.TargetInfos[0].TargetID}, &window); err != nil {
		return err
	}
	return b.pipe.call("Browser.setContentsSize", object{"windowId": window.WindowID, "width": viewportWidth, "height": viewportHeight}, nil)
}

// Close ends the browser and returns once its files are gone. The profile is throwaway, so nothing is worth the
// wait for an orderly exit.
func (b *Browser) Close() {
	b.stop()
	<-b.done
}

// Done is closed once the browser has ended, for whatever reason, and its files are gone.
func (b *Browser) Done() <-chan struct{} { return b.done }
