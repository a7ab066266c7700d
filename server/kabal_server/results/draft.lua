-- Starts a new edition, which ends any earlier rebuild. KEYS: editions. Returns its number.
local draft = redis.call('HINCRBY', KEYS[1], 'draft', 1)
redis.call('HSET', KEYS[1], 'drafted', 0)
return draft
