package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"syscall"
	"time"

	"computatrix/bench"
	"computatrix/jobs"
	"computatrix/store"
	"computatrix/web"
)

const stopTimeout = 5 * time.Second

// serve runs the site until the context ends.
func serve(ctx context.Context, o options, workers int, out io.Writer) error {
	listener, err := listen(o.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	database, err := store.Open(o.Data)
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}
	defer database.Close()
	benches := bench.NewRegistry(o.MaxBenches, database)
	go benches.Keep(ctx)
	site, err := web.New(benches, database, jobs.NewQueue(workers))
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler: site, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	fmt.Fprintf(out, "Computatrix is running at %s\nWork is kept in %s\n", localURL(listener.Addr().String()), o.Data)

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stopping, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	if server.Shutdown(stopping) != nil {
		_ = server.Close() // Only stalled requests are left.
	}
	site.Wait()
	return benches.Save()
}

func listen(addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, fmt.Errorf("--addr %q must be HOST:PORT, such as 127.0.0.1:8080", addr)
	}
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is already in use; stop the other program, or choose another port with --addr", addr)
	case err != nil:
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	return listener, nil
}

// localURL is how this computer reaches a listening address.
func localURL(addr string) string {
	if host, port, err := net.SplitHostPort(addr); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		addr = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + addr
}

func checkHealth(addr string) error {
	// A transport of its own ignores any proxy in the environment.
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{}}
	response, err := client.Get(localURL(addr) + "/healthz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return nil
}
