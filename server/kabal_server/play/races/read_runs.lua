-- Reads records and the clock at one moment. Settling moves the records into the archive.
-- KEYS: the archived race, the heartbeat, then records.
local now, archived = clock(), redis.call('GET', KEYS[1])
if archived then return {now, archived} end
pcall(note_beat, KEYS[2], now) -- A store that is full can still be read.
return {now, false, unpack(redis.call('MGET', unpack(KEYS, 3)))}
