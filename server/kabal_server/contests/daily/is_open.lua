-- Whether a day is over and no first attempt is left. KEYS: running attempts, over, deal.
-- ARGV: the day's end. Its cards may be shown from then on, so it is marked as over for good.
local now = clock()
if redis.call('EXISTS', KEYS[2]) == 0 then
  if now < tonumber(ARGV[1]) then return false end
  if redis.call('EXISTS', KEYS[3]) == 1 then redis.call('SET', KEYS[2], 1) end
end
return redis.call('ZCOUNT', KEYS[1], now, '+inf') == 0
