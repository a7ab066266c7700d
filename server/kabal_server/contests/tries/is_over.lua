-- Whether a contest is over. Its cards may be shown from then on, so it is marked as over for good.
-- KEYS: its mark, its deal. ARGV: when it closes.
if redis.call('EXISTS', KEYS[1]) == 1 then return true end
if clock() < tonumber(ARGV[1]) then return false end
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('SET', KEYS[1], 1) end
return true
