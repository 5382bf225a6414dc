package launch

import (
	_ "embed" // For the script that fills IndexedDB.
	"fmt"
	"strings"

	"offstage/internal/lenient"
	"offstage/internal/storagestate"
	"offstage/internal/wire"
)

//go:embed databases.js
var databasesScript string

// signIn goes over the debugging pipe, which only a launched browser has. The extension has no way to load a state,
// so none can reach a person's profile.
func (b *Browser) signIn(state *storagestate.State) error {
	cookies := []object{}
	for _, c := range state.Cookies {
		cookie := object{
			"name": c.Name, "value": c.Value, "domain": c.Domain, "path": c.Path, "httpOnly": c.HTTPOnly, "secure": c.Secure,
			"sameSite": c.SameSite,
		}
		if c.Expires >= 0 {
			cookie["expires"] = c.Expires
		}
		if c.PartitionKey != "" {
			cookie["partitionKey"] = object{"topLevelSite": c.PartitionKey, "hasCrossSiteAncestor": c.HasCrossSiteAncestor == nil || *c.HasCrossSiteAncestor}
		}
		cookies = append(cookies, cookie)
	}
	if err := b.pipe.call("Storage.setCookies", object{"cookies": cookies}, nil); err != nil {
		return err
	}
	for _, origin := range state.Origins {
		if err := b.store(origin); err != nil {
			return fmt.Errorf("at %s %w", origin.Origin, err)
		}
	}
	return nil
}

// store fills an origin's localStorage and IndexedDB. Chrome wants a page of that origin for it, so it is given an empty one, and
// the site is asked for nothing.
func (b *Browser) store(origin storagestate.Origin) error {
	var tab struct{ TargetID, SessionID string }
	if err := b.pipe.call("Target.createTarget", object{"url": "about:blank", "background": true}, &tab); err != nil {
		return err
	}
	if err := b.pipe.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab); err != nil {
		return err
	}
	hasLoaded := false
	b.pipe.onEvent = func(event message) {
		var paused struct{ RequestID string }
		if event.Method == "Fetch.requestPaused" && lenient.Unmarshal(event.Params, &paused) == nil {
			headers := []object{{"name": "Content-Type", "value": "text/html"}, {"name": "Cache-Control", "value": "no-store"}}
			// A browser that cannot be written to cannot be read either, and that is reported.
			_, _ = b.pipe.send(tab.SessionID, "Fetch.fulfillRequest", object{
				"requestId": paused.RequestID, "responseCode": 200, "responseHeaders": headers, "body": "",
			})
		}
		var shown struct{ Frame struct{ URL string } }
		if event.Method == "Page.frameNavigated" && lenient.Unmarshal(event.Params, &shown) == nil {
			hasLoaded = shown.Frame.URL != "about:blank"
		}
	}
	defer func() { b.pipe.onEvent = nil }()

	var err error
	do := func(method string, params object) {
		if err == nil {
			err = b.pipe.callIn(tab.SessionID, method, params, nil)
		}
	}
	do("Page.enable", object{})
	do("Fetch.enable", object{})
	do("Page.navigate", object{"url": origin.Origin + "/"})
	for err == nil && !hasLoaded {
		_, err = b.pipe.next()
	}
	area := object{"securityOrigin": origin.Origin, "isLocalStorage": true}
	for _, item := range origin.LocalStorage {
		do("DOMStorage.setDOMStorageItem", object{"storageId": area, "key": item.Name, "value": item.Value})
	}
	if err == nil && len(origin.IndexedDB) > 0 {
		err = b.fillDatabases(tab.SessionID, origin.IndexedDB)
	}
	if err != nil {
		return err
	}
	return b.pipe.call("Target.closeTarget", object{"targetId": tab.TargetID}, nil)
}

// fillDatabases hands the state to the script as a string, so that nothing in it is run.
func (b *Browser) fillDatabases(session string, databases []wire.Raw) error {
	text, err := wire.Marshal(databases)
	if err != nil {
		return err
	}
	argument, err := wire.Marshal(string(text))
	if err != nil {
		return err
	}
	var result struct {
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	call := object{"expression": fmt.Sprintf("%s\nfillDatabases(%s)", databasesScript, argument), "awaitPromise": true}
	if err := b.pipe.callIn(session, "Runtime.evaluate", call, &result); err != nil || result.ExceptionDetails == nil {
		return err
	}
	cause, _, _ := strings.Cut(result.ExceptionDetails.Exception.Description, "\n")
	return fmt.Errorf("its IndexedDB could not be filled: %.200q", cause)
}
