-- Notes the time, which never goes back. Returns it, and what Redis's own clock says.
-- KEYS: clock. ARGV: the rate at which a reading is carried forward, and for how many ms at most.
local own = own_clock()
local noted, noted_own = unpack(redis.call('HMGET', KEYS[1], 'now', 'own'))
local passed = math.min(math.max(own - (noted_own or own), 0), tonumber(ARGV[2]))
local now = math.max(clock(), (noted or 0) + math.floor(passed * ARGV[1]))
redis.call('HSET', KEYS[1], 'now', now, 'own', own)
return {now, own}
