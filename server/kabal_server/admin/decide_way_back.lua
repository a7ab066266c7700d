-- Stores the operator's answer, and drops the name, which has done its work.
-- KEYS: the request. ARGV: the answer that was read, the new one, the player's ways in before a yes,
-- seconds to keep it. Returns 0 if it has expired, or has been answered otherwise meanwhile.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
local answer = redis.call('HGET', KEYS[1], 'player') or ''
if answer == ARGV[2] then return 1 end
if answer ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'player', ARGV[2], 'had', ARGV[3])
redis.call('HDEL', KEYS[1], 'name')
redis.call('EXPIRE', KEYS[1], ARGV[4])
return 1
