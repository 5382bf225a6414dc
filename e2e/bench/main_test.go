// Package bench holds the benchmarks, which scripts/bench.sh runs.
package bench

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
