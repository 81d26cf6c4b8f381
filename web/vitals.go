package web

import (
	"fmt"
	"net/http"
	"runtime"
	"runtime/metrics"
)

// vitals tells an operator how the process is doing. The heap is what the last collection found alive.
func vitals(w http.ResponseWriter, _ *http.Request) {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"goroutines": %d, "heap_mb": %d}`+"\n", runtime.NumGoroutine(), heap[0].Value.Uint64()/1e6)
}
