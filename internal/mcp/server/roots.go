package server

import (
	"context"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/internal/files"
)

const (
	rootsTime = 2 * time.Second
	// From this version of MCP on, a server asks by answering a call with its question.
	firstStateless = "2026-07-28"
	rootsQuestion  = "roots"
)

// Project is the folder that a client's files belong in. Many clients start a server somewhere else.
type Project struct {
	// WorkDir is where the server was started.
	WorkDir string
	// MoveTo is called with the folder that the client's roots name.
	MoveTo func(dir string)

	isKnown atomic.Bool
}

// learn asks the client for its roots, unless they are known. A question that it returns is the call's answer.
//
//nolint:staticcheck // Roots are deprecated, and are still how clients name their workspace.
func (p *Project) learn(ctx context.Context, request *mcp.CallToolRequest) (question *mcp.CallToolResult) {
	if p == nil || p.isKnown.Load() {
		return nil
	}
	listed, _ := request.Params.InputResponses[rootsQuestion].(*mcp.ListRootsResult)
	switch offered := request.ClientCapabilities(); {
	case offered == nil || offered.RootsV2 == nil || request.Params.InputResponses != nil:
	case request.ProtocolVersion() < firstStateless:
		limited, cancel := context.WithTimeout(ctx, rootsTime)
		defer cancel()
		listed, _ = request.Session.ListRoots(limited, nil) // A client that does not answer has named none.
	case !files.IsProject(p.WorkDir):
		// The call comes again later, out of its order, so this is kept for a server that has no project at all.
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{rootsQuestion: &mcp.ListRootsParams{}}}
	}
	if p.isKnown.Store(true); listed != nil {
		var addresses []string
		for _, root := range listed.Roots {
			addresses = append(addresses, root.URI)
		}
		p.MoveTo(projectAmong(addresses, p.WorkDir))
	}
	return nil
}

func (p *Project) forget(context.Context, *mcp.RootsListChangedRequest) {
	if p != nil {
		p.isKnown.Store(false)
	}
}

// projectAmong keeps a working directory that lies in a root. Otherwise it takes the first root that is a folder here.
func projectAmong(addresses []string, workDir string) string {
	var first string
	for _, address := range addresses {
		root := folderOf(address, runtime.GOOS)
		if !files.IsFolder(root) || !files.IsProject(root) {
			continue
		}
		if inside, err := filepath.Rel(root, workDir); err == nil && filepath.IsLocal(inside) {
			return workDir
		}
		if first == "" {
			first = filepath.Clean(root)
		}
	}
	if first == "" {
		return workDir
	}
	return first
}

// folderOf returns "" for what is no file address of this machine.
func folderOf(address, goos string) string {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Scheme != "file":
		return ""
	case goos == "windows" && parsed.Host != "" && parsed.Host != "localhost":
		return `\\` + parsed.Host + strings.ReplaceAll(parsed.Path, "/", `\`)
	case goos == "windows":
		return strings.ReplaceAll(strings.TrimPrefix(parsed.Path, "/"), "/", `\`)
	case parsed.Host != "" && parsed.Host != "localhost":
		return ""
	}
	return parsed.Path
}
