package framework

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// AwaitReady waits until the page's apps have rendered and their routers are at rest.
func AwaitReady(ctx context.Context, tab *browser.Tab, limit time.Duration) (apps []wire.App, err error) {
	defer settle.WakeIfStarved(ctx, tab)()
	err = settle.Until(ctx, limit, func() (bool, error) {
		if apps, err = wire.FindApps.In(ctx, tab, wire.MainFrame, wire.None{}); err != nil {
			return true, err
		}
		// A framework's page for a build error is itself an app that has rendered.
		if err := Broken(ctx, tab); err != nil {
			return true, err
		}
		if len(apps) > 0 && !slices.ContainsFunc(apps, func(app wire.App) bool { return !app.Ready }) {
			return true, nil
		}
		if len(apps) == 0 {
			return false, fault.New(fault.Timeout, "no Vue, React or Svelte app was mounted within %v. "+
				"Look at browser_get_console_logs; for another kind of page, wait for a target.", limit)
		}
		return false, fault.New(fault.Timeout, "%s was still rendering or routing after %v. "+
			"Look at browser_get_console_logs, or raise timeoutMs.", Describe(apps), limit)
	})
	return apps, err
}

// Route goes to a path through Vue's router, which keeps the app's state. It returns no apps, and does nothing, unless
// the page has a router that knows the path.
func Route(ctx context.Context, tab *browser.Tab, path string, limit time.Duration) ([]wire.App, error) {
	watch, err := settle.Begin(ctx, tab)
	if fault.Is(err, fault.RestrictedPage, fault.PageChanged) {
		return nil, nil // An error page, or one that is being left, has no router.
	}
	if err != nil {
		return nil, err
	}
	if isRouted, err := wire.PushRoute.In(ctx, tab, wire.MainFrame, path); err != nil || !isRouted {
		return nil, err
	}
	apps, err := AwaitReady(ctx, tab, limit)
	if err == nil {
		if !slices.ContainsFunc(apps, func(app wire.App) bool { return isAt(app, path) }) {
			reply.Note(ctx, "A guard or a redirect kept the router from %s.", reply.URL(path))
		}
		_, err = watch.Wait(ctx, settle.Cap)
	}
	return apps, err
}

// isAt allows for the router's base, which a path may begin with and a route does not.
func isAt(app wire.App, path string) bool {
	asked, errAsked := url.Parse(path)
	route, errRoute := url.Parse(app.Route)
	return app.Route != "" && (errAsked != nil || errRoute != nil || strings.HasSuffix(asked.Path, route.Path))
}
