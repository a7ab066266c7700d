-- Points one id at another, with all that pointed at it, so that no look-up takes two steps.
-- KEYS: the merged ids. ARGV: the id that is kept, the other.
-- Returns 0 if either has been merged with a third.
local merged, keep, other = KEYS[1], ARGV[1], ARGV[2]
if redis.call('HEXISTS', merged, keep) == 1 then return 0 end
if (redis.call('HGET', merged, other) or keep) ~= keep then return 0 end

local all = redis.call('HGETALL', merged)
for n = 1, #all, 2 do
  if all[n + 1] == other then redis.call('HSET', merged, all[n], keep) end
end
redis.call('HSET', merged, other, keep)
return 1
