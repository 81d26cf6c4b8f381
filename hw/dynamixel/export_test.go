package dynamixel

func (l *link) Echoes() bool { return l.echoes }
