package spiking

// pairRule is plasticity from pairs of spikes. X is a trace that jumps by 1 at a spike.
//
//	the sender spikes:    g += senderGain·(X_receiver − offset)
//	the receiver spikes:  g += receiverGain·X_sender
type pairRule struct {
	senderGain, receiverGain float64
	offset, limit            float64
	senderMS, receiverMS     float64 // time constants of the traces
	sign                     float64 // +1 excites, −1 inhibits
}

// pairSynapses join every sender to every receiver of its channel.
type pairSynapses struct {
	rule                       pairRule
	rate                       float64 // multiplies every change
	senderDecay, receiverDecay float64
	senders, receivers         [Cells]float64
	weights                    [Cells][CellsPerChannel]float64 // by sender
}

func (s *pairSynapses) start(rule pairRule) {
	s.rule, s.rate = rule, 1
	s.senderDecay, s.receiverDecay = decayPerTick(rule.senderMS), decayPerTick(rule.receiverMS)
}

func (s *pairSynapses) step(senders, receivers uint16, current *[Cells]float64) {
	senderDecay, receiverDecay := s.senderDecay, s.receiverDecay
	for i := range Cells {
		s.senders[i] *= senderDecay
		s.receivers[i] *= receiverDecay
	}
	gain, offset, limit, sign := s.rate*s.rule.senderGain, s.rule.offset, s.rule.limit, s.rule.sign
	for ; senders != 0; senders &= senders - 1 {
		from := firstCell(senders)
		first := from &^ (CellsPerChannel - 1)
		s.senders[from]++
		for i := range uint(CellsPerChannel) {
			to, weight := (first+i)%Cells, s.weights[from][i]
			current[to] += sign * weight
			s.weights[from][i] = clip(weight+gain*(s.receivers[to]-offset), limit)
		}
	}
	gain = s.rate * s.rule.receiverGain
	for ; receivers != 0; receivers &= receivers - 1 {
		to := firstCell(receivers)
		first, column := to&^(CellsPerChannel-1), to%CellsPerChannel
		s.receivers[to]++
		for i := range uint(CellsPerChannel) {
			from := (first + i) % Cells
			s.weights[from][column] = clip(s.weights[from][column]+gain*s.senders[from], limit)
		}
	}
}

func (s *pairSynapses) flush() {
	flush(s.senders[:])
	flush(s.receivers[:])
}
