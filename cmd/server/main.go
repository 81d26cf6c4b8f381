// Command server serves the Computatrix workbench.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"computatrix/internal/version"
)

type options struct {
	Addr        string           `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default}). Use 0.0.0.0:8080 to let other computers in."`
	Data        string           `placeholder:"DIR" help:"Folder for stored work. Nothing is stored yet."`
	MaxBenches  int              `default:"1000" placeholder:"N" help:"How many benches may be live at once (${default})."`
	CheckHealth bool             `help:"Ask the server at --addr whether it is well, and exit."`
	Version     kong.VersionFlag `help:"Print the version."`
}

func (o *options) Validate() error {
	if o.MaxBenches < 1 {
		return fmt.Errorf("--max-benches is %d; it must be at least 1", o.MaxBenches)
	}
	return nil
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("server"), kong.Description("Serves the Computatrix workbench."),
		kong.Vars{"version": "computatrix server " + version.Number})
	if o.CheckHealth {
		command.FatalIfErrorf(checkHealth(o.Addr))
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal stops the program at once.
	context.AfterFunc(ctx, stop)
	command.FatalIfErrorf(serve(ctx, o, os.Stdout))
}
