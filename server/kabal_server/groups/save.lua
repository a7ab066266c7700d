-- Replaces a group if it is as it was read, and keeps some players' sets of groups in step.
-- KEYS: group, seasons; then for each player the groups that they are in and have left.
-- ARGV: the group as it was and as it will be ('' for none); its id; the most groups a player;
-- then whether each will be a 'member', has 'left' or is a 'stranger'.
-- Returns 'saved', 'changed', or the numbers from 0 of the players who are in too many groups.
local group, seasons = KEYS[1], KEYS[2]
local was, new, id, most = unpack(ARGV, 1, 4)
local last = (#KEYS - 2) / 2 - 1
local function player(n)
  return KEYS[3 + 2 * n], KEYS[4 + 2 * n], ARGV[5 + n]
end

local stored = redis.call('GET', group) or ''
if stored == new then return 'saved' end
if stored ~= was then return 'changed' end
local in_too_many = {}
for n = 0, last do
  local groups, _, standing = player(n)
  local joins = standing == 'member' and redis.call('SISMEMBER', groups, id) == 0
  if joins and redis.call('SCARD', groups) >= tonumber(most) then table.insert(in_too_many, n) end
end
if #in_too_many > 0 then return in_too_many end

if new == '' then redis.call('DEL', group, seasons) else redis.call('SET', group, new) end
for n = 0, last do
  local groups, left, standing = player(n)
  redis.call(standing == 'member' and 'SADD' or 'SREM', groups, id)
  redis.call(standing == 'left' and new ~= '' and 'SADD' or 'SREM', left, id)
end
return 'saved'
