package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/storage"
	"offstage/internal/reply"
	"offstage/internal/steps"
)

type storageArgs struct {
	Area         string             `json:"area" enum:"cookies,local,session,downloads,state" help:"local and session are web storage; state is the sign-in"`
	Action       string             `json:"action,omitzero" enum:"get,set,delete,save" doc:"Default get; save for state"`
	Key          string             `json:"key,omitzero" help:"The cookie's name or the storage key. set and delete need it"`
	Value        *string            `json:"value,omitzero" text:"json" secret:"always" help:"For set: the value to store"`
	Cookie       storage.Attributes `json:"cookie,omitzero" help:"Attributes for setting a cookie. Deleting uses only path"`
	RevealValues bool               `json:"revealValues,omitzero" doc:"Show the values"`
	FilePath     string             `json:"filePath,omitzero" doc:"For state" help:"For state. Default: state.json in the output folder"`
	reply.Paging
}

// actions lists what an area can do, the default first.
func (a storageArgs) actions() []string {
	switch a.Area {
	case "state":
		return []string{"save"}
	case "downloads":
		return []string{"get"}
	}
	return []string{"get", "set", "delete"}
}

func (a storageArgs) action() string { return cmp.Or(a.Action, a.actions()[0]) }

func (a storageArgs) Check() error {
	switch action := a.action(); {
	case !slices.Contains(a.actions(), action):
		return badArgs("the area %s has no action %s. It has: %s.", a.Area, action, strings.Join(a.actions(), ", "))
	case (action == "set" || action == "delete") && a.Key == "":
		return badArgs("%s needs a key. The action get lists them.", action)
	case (action == "set") != (a.Value != nil):
		return badArgs("value and the action set go together. Give both, or neither.")
	case a.Cookie != storage.Attributes{} && (a.Area != "cookies" || action == "get"):
		return badArgs("cookie goes with setting or deleting in the area cookies.")
	case a.Cookie.Path != "" && !strings.HasPrefix(a.Cookie.Path, "/"):
		return badArgs("cookie.path is %q. It must begin with a slash.", a.Cookie.Path)
	case a.FilePath != "" && action != "save":
		return badArgs("filePath goes with the area state.")
	}
	return nil
}

var storageTool = dispatch.Spec[storageArgs]{
	Name: "browser_storage",
	Doc: "Cookies and storage of the tab's origin (the person's own; values hidden), or your downloads. " +
		"state saves the sign-in as a Playwright storage state.",
	Traits: func(a storageArgs) steps.Traits {
		return steps.Traits{IsReplayed: a.Action == "set" || a.Action == "delete"}
	},
	Effect:            dispatch.Arranges,
	AllowedInReadOnly: func(a storageArgs) bool { return a.action() == "get" },
	Returns:           []reply.Result{storage.Listing{}, storage.Saved{}, reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a storageArgs) (reply.Result, error) {
		view := storage.View{Key: a.Key, Reveal: a.RevealValues, Paging: a.Paging}
		area := map[string]storage.Area{"local": storage.Local, "session": storage.Session}[a.Area]
		switch a.Area + " " + a.action() {
		case "state save":
			return storage.SaveState(ctx, call.Tab, call.Files, a.FilePath)
		case "downloads get":
			return storage.Downloads(ctx, call.Tab, a.Paging)
		case "cookies get":
			return storage.Cookies(ctx, call.Tab, view)
		case "cookies set":
			return storage.SetCookie(ctx, call.Tab, a.Key, *a.Value, a.Cookie)
		case "cookies delete":
			return storage.DeleteCookie(ctx, call.Tab, a.Key, a.Cookie.Path)
		case "local set", "session set":
			return area.Set(ctx, call.Tab, a.Key, *a.Value)
		case "local delete", "session delete":
			return area.Delete(ctx, call.Tab, a.Key)
		}
		return area.List(ctx, call.Tab, view)
	},
}
