-- KEYS: the heartbeat. Returns the running time, and the time away. It writes nothing.
local now = clock()
local away = time_away(KEYS[1], now)
return {now - away, away}
