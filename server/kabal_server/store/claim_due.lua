-- Takes what is due from sorted sets, putting each back for later in case the taker dies.
-- KEYS: sorted sets. ARGV: how long a claim lasts in ms, the most to take from each.
-- Returns when the claims end, then what was taken from each set.
local now = clock()
local claimed = {}
for n, key in ipairs(KEYS) do
  claimed[n] = redis.call('ZRANGE', key, '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[2])
  for _, member in ipairs(claimed[n]) do redis.call('ZADD', key, now + ARGV[1], member) end
end
return {now + ARGV[1], claimed}
