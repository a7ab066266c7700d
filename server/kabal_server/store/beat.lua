-- KEYS: the heartbeat, which begins here. Returns the time, and the time away.
local now = clock()
redis.call('HSETNX', KEYS[1], 'at', now)
return {now, note_beat(KEYS[1], now)}
