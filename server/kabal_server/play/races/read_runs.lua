-- Reads records and the clock at one moment. Settling moves the records into the archive.
-- KEYS: the archived race, then records.
local archived = redis.call('GET', KEYS[1])
if archived then return {clock(), archived} end
return {clock(), false, unpack(redis.call('MGET', unpack(KEYS, 2)))}
