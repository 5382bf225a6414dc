// Package resident lets successive commands of a shell share one process, which outlasts them. A command sends its words
// there, and prints what comes back.
package resident

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"offstage"
	"offstage/internal/home"
)

// Command is all that a command's own process knows.
type Command struct {
	Args, Env []string
	Dir       string
	// Input is its standard input, if it reads that.
	Input []byte
	// IsTerminal is true if a person watches its standard error.
	IsTerminal bool
	// Build is that of the binary that sent it.
	Build string
}

// output is a piece of what a command prints, or its end.
type output struct {
	Out, Err           []byte
	HasEnded, IsFailed bool
	// IsOutdated means that nothing was run: the resident is of another build, and is making way.
	IsOutdated bool
}

// Place is where the resident of one name listens.
type Place struct {
	socket string
}

// PlaceOf returns the place of the resident with that name, which need not be running.
func PlaceOf(dir home.Dir, name string) (Place, error) {
	folder, err := dir.SocketDir()
	sum := sha256.Sum256([]byte(name))
	return Place{filepath.Join(folder, fmt.Sprintf("%x.cmd", sum[:5]))}, err
}

// build is the same for copies of one binary.
func build() string {
	self, _ := os.Executable()
	info, err := os.Stat(self)
	if err != nil {
		return ""
	}
	return fmt.Sprint(offstage.Version, " ", info.Size())
}
