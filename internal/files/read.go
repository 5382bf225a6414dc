package files

import (
	"io"
	"os"
	"syscall"

	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/fault"
	"offstage/internal/lenient"
)

// maxSignInLook is how much of a file is read to see whether it is a sign-in. No longer one can be uploaded.
const maxSignInLook = 64 << 20

// Open opens a regular file for reading. It refuses a saved sign-in, so that none can be uploaded.
func (g *Gate) Open(path string) (*os.File, error) {
	file, err := g.OpenSignIn(path)
	if err == nil && isSignIn(io.NewSectionReader(file, 0, maxSignInLook)) {
		_ = file.Close()
		return nil, fault.New(fault.PolicyDenied, "%q is a saved sign-in, which is never given to a page or shown. Name another file.", path)
	}
	return file, err
}

// OpenSignIn is Open for the one reader that may have a saved sign-in: the one that signs a browser in with it.
func (g *Gate) OpenSignIn(path string) (*os.File, error) {
	from, err := g.locate(path, Artifact)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(from.root)
	if err != nil {
		return nil, explain(from.path, err)
	}
	defer func() { _ = root.Close() }()
	// Without O_NONBLOCK, opening a named pipe waits for its writer.
	file, err := root.OpenFile(from.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, explain(from.path, err)
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, fault.New(fault.BadArgs, "%q is not a regular file. Name a file.", from.path)
	}
	return file, nil
}

// isSignIn knows a storage state by its content, since it may have been renamed, or saved by Playwright: an object
// that begins with the lists cookies and origins.
func isSignIn(r io.Reader) bool {
	text := lenient.Text(r)
	decoder := jsontext.NewDecoder(text, lenient.Syntax)
	if decoder.PeekKind() != '{' {
		return false
	}
	_, _ = decoder.ReadToken() // It was just peeked at.
	for awaited := map[string]bool{"cookies": true, "origins": true}; len(awaited) > 0; {
		token, err := decoder.ReadToken()
		if err != nil || !awaited[token.String()] {
			return false
		}
		delete(awaited, token.String())
		if decoder.PeekKind() != '[' || decoder.SkipValue() != nil {
			return false
		}
	}
	return true
}
