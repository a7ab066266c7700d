-- Takes what is due from sorted sets, putting each back for later in case the taker dies.
-- KEYS: sorted sets, and last a heartbeat if their scores are in running time.
-- ARGV: how long a claim lasts in ms, the most to take from each, how many sets there are.
-- Returns when the claims end, then what was taken from each set.
local now = clock()
if #KEYS > tonumber(ARGV[3]) then now = now - time_away(table.remove(KEYS), now) end
local claimed = {}
for n, key in ipairs(KEYS) do
  claimed[n] = redis.call('ZRANGE', key, '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[2])
  for _, member in ipairs(claimed[n]) do redis.call('ZADD', key, now + ARGV[1], member) end
end
return {now + ARGV[1], claimed}
