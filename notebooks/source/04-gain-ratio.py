# %% [raw]
# tables = ["golf", "watermelon-2.0"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "make the row number an ordinary column of labels" = "把编号变成一个普通的离散属性"
# "how many days go down each branch" = "每个分支各有几天"
# "{k:2} equal branches: IV = {iv:.3f}" = "{k:2} 个等大的分支：IV = {iv:.3f}"
# "birthday" = "生日"
# "only the last day" = "只有最后一天是"
# "Average gain: {average:.3f}" = "平均信息增益：{average:.3f}"
# "Shortlist:" = "入围："
# "Winner:" = "胜出："

# %% [markdown] tags=["en"]
r"""
# 04 · Gain ratio

Number the days of the golf table from 1 to 14, and offer that number to ID3 as one more column. It says nothing about the weather. Why does ID3 prefer it to every real column, and what can we do about that?

After this lesson you can:

- explain why information gain favours columns with many values;
- compute a column's intrinsic value and gain ratio by hand;
- choose a split as C4.5 does, and say where its rule still fails.
"""

# %% [markdown] tags=["zh"]
r"""
# 04 · 增益率

给高尔夫数据集的 14 天编上号，再把“编号”也当作属性交给 ID3。编号和天气毫无关系，ID3 却会把它排在所有属性前面。这是为什么？又该怎么办？

学完本课，你能：

- 说清信息增益为什么偏爱取值多的属性；
- 手算一个属性的固有值和增益率；
- 按 C4.5 的规则选择划分属性，并指出这条规则何时仍会失灵。
"""

# %%
import dtviz as dt

dt.language("en")
golf = dt.load("golf")

# %% [markdown] tags=["en"]
r"""
## 1. A perfect score for a useless question

Recall that information gain is the entropy before a split, minus the weighted entropy of the branches after it. ID3 asks about the column with the largest gain. Let us put the row number among the columns and see who wins.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 没用的属性得了满分

先回顾一下：信息增益等于划分前的信息熵，减去划分后各分支信息熵的加权平均；ID3 总是选信息增益最大的属性。现在让编号也来参加评比。
"""

# %%
numbered = golf.reset_index().astype(str)  # make the row number an ordinary column of labels
dt.scores(numbered, "play")[["gain"]].round(3)

# %% [markdown] tags=["en"]
r"""
The id gains 0.940 bits, far ahead of outlook's 0.247. It sends each day down a branch of its own. A branch with one row is always pure, so no entropy is left:

$$\mathrm{Gain}(D, \text{id}) = 0.940 - 14 \times \frac{1}{14} \times 0 = 0.940.$$

No column can gain more. Here is the tree that ID3 is so pleased with.
"""

# %% [markdown] tags=["zh"]
r"""
编号的信息增益是 0.940，远高于“天气”的 0.247。原因很简单：它让每一天独占一个分支，而只有一个样本的分支必然是纯的，划分后的信息熵为 0：

$$\mathrm{Gain}(D, \text{编号}) = 0.940 - 14 \times \frac{1}{14} \times 0 = 0.940$$

这已经是信息增益的上限。看看 ID3 的这件“得意之作”。
"""

# %%
print(dt.grow(numbered, "play", method="id3"))

# %% [markdown] tags=["en"]
r"""
It gets all 14 days right, and has no branch for day 15. It has **memorised** the table. What we want is a tree that **generalises**: one that is also right about rows that it has never seen.

## 2. Small branches are pure by luck

The id is only the extreme case. Suppose that yes and no are equally likely, and we group rows at random. A group of $n$ rows is pure when the other $n - 1$ all match the first, which has probability $(1/2)^{n-1}$. That is one in two for a pair, but one in 512 for ten rows.

More values mean smaller branches, and so more lucky ones.
"""

# %% [markdown] tags=["zh"]
r"""
这棵树把 14 天全判对了，可是第 15 天来了，连一条可走的分支都没有。它只是把表格背了下来。我们要的是**泛化**（generalisation）能力：遇到没见过的样本也能判对。

## 2. 分支越小，越容易碰巧变纯

编号只是最极端的情形。假设正例（类别为“是”）、反例（类别为“否”）各占一半，把样本随机分组。一组 $n$ 个样本要是纯的，后 $n - 1$ 个都得和第一个同类，概率为 $(1/2)^{n-1}$。两个一组，有一半的机会；十个一组，就只有 1/512。

属性的取值越多，分支就越小，碰巧变纯的分支也就越多。
"""

# %% [markdown] tags=["en"]
r"""
Here is an invented class of 50 students, of whom 25 passed an exam. The column *studied* really matters: it foretells the result for four students in five, and gains 0.278 bits. The column *locker* is a locker number drawn by lot. Students may share a locker, and some lockers may stay empty.

**Predict.** The slider sets the number of lockers, from 2 to 100. For now, watch the left plot alone.
"""

# %% [markdown] tags=["zh"]
r"""
虚构一个 50 人的班级，其中 25 人考试及格。属性“复习过”是真有用的：凭它能判对五分之四的人，信息增益为 0.278。属性“柜号”则是抽签分到的储物柜号码，可以几个人合用一个，也可以有柜子空着。

**先猜一猜。** 滑块控制储物柜的个数，从 2 到 100。眼下先只看左图。
"""

# %%
dt.guess("04/lockers", dt.explore(dt.scenes.useless_column()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

In this draw the locker first passes *studied* at 14 lockers, and with 100 it gains 0.905 of the 1 bit that there is. The boxes under the plots show why. They get smaller, and more of them are tinted, which means pure. The curve is jagged because every bit of this gain is luck.

The right plot shows a score that is not fooled. We build it next.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

在这次抽签里，柜号在 14 个柜子时就首次反超；到 100 个柜子时，总共 1 比特的信息熵被它“消除”了 0.905。看图下方的小方框就明白了：分支越来越小，带底色的纯分支越来越多。曲线上下抖动，正因为这些增益全凭运气。

右图的指标没有上当，下面就来构造它。

</details>
"""

# %% tags=["claims"]
from dtviz.scenes.criteria.many_values import VALUES, students

studied, locker, passed = (students(2).columns[k] for k in (0, -2, -1))
real = dt.gain(students(2), passed, studied)
lucky = {k: dt.gain(students(k), passed, locker) for k in VALUES}
assert students(2)[passed].value_counts().tolist() == [25, 25]
assert (round(real, 3), round(lucky[100], 3)) == (0.278, 0.905)
assert min(k for k in VALUES if lucky[k] > real) == 14
assert all(dt.gain_ratio(students(k), passed, locker) < real for k in VALUES)
assert dt.split_info(students(2), passed, studied) == 1

# %% [markdown] tags=["en"]
r"""
## 3. The price of a question

A question with many possible answers cuts the rows finely, and should pay for that. We already have a way to measure how finely: entropy. Apply it to the *sizes of the branches*, ignoring the classes. If column $a$ has $V$ values, and $D^v$ holds the rows with the $v$-th value, its **intrinsic value** (or *split information*) is

$$\mathrm{IV}(a) = -\sum_{v=1}^{V} \frac{|D^v|}{|D|} \log_2 \frac{|D^v|}{|D|}.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 提问也有代价

一个问题的答案越多，样本就被切得越碎，理应为此付出代价。怎样度量“碎”的程度？现成的工具就是信息熵，只不过这次不看类别，只看各分支的大小。设属性 $a$ 有 $V$ 个取值，取第 $v$ 个值的样本记为 $D^v$，则 $a$ 的**固有值**（intrinsic value，也叫分裂信息）为

$$\mathrm{IV}(a) = -\sum_{v=1}^{V} \frac{|D^v|}{|D|} \log_2 \frac{|D^v|}{|D|}$$
"""

# %% [markdown] tags=["en"]
r"""
Outlook divides the 14 days into 5 sunny, 4 overcast and 5 rainy ones. So, by hand,

$$\mathrm{IV}(\text{outlook}) = -\frac{5}{14}\log_2\frac{5}{14} - \frac{4}{14}\log_2\frac{4}{14} - \frac{5}{14}\log_2\frac{5}{14} = 1.577.$$

The code needs nothing new, and never looks at the column *play*.
"""

# %% [markdown] tags=["zh"]
r"""
“天气”把 14 天分成晴 5 天、阴 4 天、雨 5 天，代入得

$$\mathrm{IV}(\text{天气}) = -\frac{5}{14}\log_2\frac{5}{14} - \frac{4}{14}\log_2\frac{4}{14} - \frac{5}{14}\log_2\frac{5}{14} = 1.577$$

写成代码不需要任何新东西。注意，它完全没有用到“打高尔夫”这一列。
"""

# %%
sizes = golf["outlook"].value_counts()  # how many days go down each branch
round(dt.entropy(sizes), 3)

# %% [markdown] tags=["en"]
r"""
With $V$ branches of equal size, every share is $1/V$, and the sum becomes $\log_2 V$. So each doubling of the branches costs one more bit. The id, with 14 branches, pays 3.807.
"""

# %% [markdown] tags=["zh"]
r"""
如果 $V$ 个分支一样大，每个比例都是 $1/V$，上式就化为 $\log_2 V$。可见分支数每翻一番，代价就多 1 比特。编号有 14 个分支，代价是 3.807。
"""

# %%
for k in [2, 4, 8, 14]:
    iv = dt.entropy(counts=[1] * k)
    print(f"{k:2} equal branches: IV = {iv:.3f}")

# %% [markdown] tags=["en"]
r"""
## 4. Gain for each bit paid

Divide what a question gains by what it costs, and you have its **gain ratio**:

$$\mathrm{Gain\_ratio}(D, a) = \frac{\mathrm{Gain}(D, a)}{\mathrm{IV}(a)}.$$

Hearing the answer gives you $\mathrm{IV}(a)$ bits in all, and $\mathrm{Gain}(D, a)$ of them are about the class. The ratio is the useful part, so it lies between 0 and 1. For outlook it is $0.2467 / 1.5774 \approx 0.156$; keep a fourth decimal until you have divided. Here is the whole calculation.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 每比特代价换来多少增益

用收益除以代价，就得到**增益率**（gain ratio）：

$$\mathrm{Gain\_ratio}(D, a) = \frac{\mathrm{Gain}(D, a)}{\mathrm{IV}(a)}$$

可以这样理解：得知属性 $a$ 的取值，一共获得 $\mathrm{IV}(a)$ 比特信息，其中与类别有关的是 $\mathrm{Gain}(D, a)$ 比特。增益率就是有用信息所占的比例，因此介于 0 和 1 之间。“天气”的增益率为 $0.2467 / 1.5774 \approx 0.156$（相除之前要多留一位小数），完整的计算如下。
"""

# %%
dt.explain("gain-ratio", golf, "play", "outlook")

# %% tags=["claims"]
assert round(dt.gain(golf, "play", "outlook"), 4) == 0.2467
assert round(dt.split_info(golf, "play", "outlook"), 4) == 1.5774

# %% [markdown] tags=["en"]
r"""
A column with only one value has $\mathrm{IV} = 0$, but it cannot split anything, so it is never a candidate.

Now try the 17 watermelons, again with their id as a column.
"""

# %% [markdown] tags=["zh"]
r"""
只有一个取值的属性，$\mathrm{IV} = 0$，分母为零怎么办？不必担心：它根本分不开样本，不会成为候选。

再看西瓜数据集 2.0 的 17 个瓜，同样把编号算作属性。
"""

# %%
melons = dt.load("watermelon-2.0").reset_index().astype(str)
dt.scores(melons)[["gain", "split_info", "gain_ratio"]].round(3)

# %% [markdown] tags=["en"]
r"""
The id has by far the largest gain, 0.998, but pays an IV (the column `split_info`) of 4.087. Its ratio, 0.244, falls behind texture's 0.263, and a real column wins. The same happened to the lockers: go back to the right plot, where their ratio never reaches that of *studied*.

## 5. Dividing by almost nothing

The cure has a side effect. A very lopsided split has an IV near 0, and dividing by it can make a poor gain look splendid. Few branches also mean a small IV, so the books say that **gain ratio favours columns with few values**. Suppose that day 14 was the golfer's birthday.
"""

# %% [markdown] tags=["zh"]
r"""
编号的信息增益高达 0.998，但固有值也高达 4.087，增益率只剩 0.244，输给了“纹理”的 0.263。储物柜的例子也是如此：回头看右图，柜号的增益率始终追不上“复习过”。

## 5. 当分母接近零

不过，增益率也会矫枉过正。分支越少，固有值往往越小，所以教材上说，**增益率准则对可取值数目较少的属性有所偏好**。如果划分还极不均衡，固有值就接近 0，平平的信息增益除以它，也会显得很出色。假设第 14 天恰好是球友的生日。
"""

# %%
party = golf.copy()
party.insert(0, "birthday", ["no"] * 13 + ["yes"])  # only the last day
scores = dt.scores(party, "play")[["gain", "split_info", "gain_ratio"]]
scores.round(3)

# %% [markdown] tags=["en"]
r"""
The birthday peels off one day and leaves the other 13 almost as mixed as before. It gains only 0.113, yet its IV is so small, 0.371, that its ratio of 0.305 is nearly twice outlook's.

So **C4.5**, Quinlan's successor to ID3, chooses in two steps:

1. Shortlist the columns whose gain is at least the average gain.
2. From the shortlist, take the largest gain ratio.
"""

# %% [markdown] tags=["zh"]
r"""
“生日”只分出去一天，剩下的 13 天几乎和原来一样混杂，信息增益只有 0.113。可它的固有值小到 0.371，增益率竟达 0.305，差不多是“天气”的两倍。

所以，Quinlan 在 ID3 之后提出的 **C4.5** 算法并不直接选增益率最大的属性，而是分两步：

1. 初选：留下信息增益不低于平均值的属性；
2. 决选：从中挑出增益率最高的。
"""

# %%
average = scores["gain"].mean()
shortlist = scores[scores["gain"] >= average]

print(f"Average gain: {average:.3f}")
print("Shortlist:", list(shortlist.index))
print("Winner:", shortlist["gain_ratio"].idxmax())

# %% [markdown] tags=["en"]
r"""
The birthday misses the average of 0.118, so its ratio is never compared. The first step guards against lopsided splits, and the second against many-valued ones.

Pass `method="c4.5"` to use this rule at every node. The list beside the tree marks the columns that missed the shortlist.

**Predict.** The figure starts just after the root is split.
"""

# %% [markdown] tags=["zh"]
r"""
“生日”的信息增益没有达到平均值 0.118，初选就被淘汰，增益率再高也没用。第一步防的是不均衡的划分，第二步防的是取值过多的属性。

指定 `method="c4.5"`，每个结点就都按这条规则划分。树旁的候选列表会标出哪些属性没有入围。

**先猜一猜。** 图中刚刚划分完根结点。
"""

# %%
tree = dt.grow(party, "play", method="c4.5")
dt.guess("04/birthday-again", dt.explore(tree, step=1))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Among the rainy days, *windy* separates the classes perfectly and has a gain ratio of 1, the most there can be. Gains, their average and the ratios are all worked out afresh at each node, from that node's rows alone.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

在雨天里，“有风”恰好把两类完全分开，增益率达到上限 1。注意，信息增益、平均值和增益率都要在每个结点上，只用该结点的样本重新计算。

</details>
"""

# %% tags=["claims"]
assert [step.column for step in tree.steps] == ["outlook", "humidity", "windy"]
assert abs(tree.node("rain").chosen.gain_ratio - 1) < 1e-12
assert party.loc[14, "outlook"] == "rain" and "humidity" in shortlist.index
assert scores["gain_ratio"].idxmax() == "birthday" and "birthday" not in shortlist.index
assert dt.grow(party, method="c4.5", shortlist=False).steps[0].column == "birthday"
assert dt.grow(melons, method="c4.5").steps[0].column == "texture"

# %% [markdown] tags=["en"]
r"""
## 6. ID3 beside C4.5

Back to the 50 students, now with four weak columns as well, such as whether they had breakfast. Each method may ask just one question. We then try its answer on 1,000 new students.

**Predict.** Do the weak columns matter, if neither method picks them? After your guess, add lockers with the weak columns in place, and watch each method's score on the new students. Then take the weak columns away.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. ID3 与 C4.5 同台比较

回到那 50 名学生，再加上“吃早饭”等四个与成绩关系不大的弱属性。两种算法都只许问一个问题，然后用 1000 名新学生来检验。

**先猜一猜。** 两种算法都不会选弱属性，那么有没有它们要紧吗？猜完之后，先保留弱属性，逐渐增加柜子，留意两种算法对新学生判得准不准；再把弱属性去掉。
"""

# %%
dt.guess("04/weak-columns", dt.explore(dt.scenes.id3_beside_c45()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

With the weak columns, only ID3 switches to the locker. With 100 lockers it looks better than C4.5 on the 50 students that it has seen, but on new ones it does about as well as a tossed coin. C4.5 keeps to *studied*, and gets 80% of both right.

Without the weak columns, C4.5 falls for the locker too. Of two unequal gains, only the larger can reach their average. The shortlist then has one name on it, and the ratio decides nothing.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

有弱属性时，只有 ID3 会改选柜号。有 100 个柜子时，它在见过的 50 人上比 C4.5 还准，换成新学生却和抛硬币差不多。C4.5 始终选“复习过”，新老学生都判对 80%。

去掉弱属性后，C4.5 也会上当。两个不相等的信息增益，只有较大的那个能达到平均值；入围的只剩一个，增益率也就无从比起了。

</details>
"""


# %% tags=["claims"]
def first(table, method):
    return dt.grow(table, method=method, max_depth=1)


for k in VALUES:
    assert first(students(k), "c4.5").steps[0].column == studied
    bare = students(k)[[studied, locker, passed]]
    assert first(bare, "c4.5").steps[0].column == first(bare, "id3").steps[0].column
seen, new = students(100), students(100, 1000, 1)
id3, c45 = first(seen, "id3"), first(seen, "c4.5")
assert id3.steps[0].column == locker
assert first(seen[[studied, locker, passed]], "c4.5").steps[0].column == locker
assert id3.score(seen) > c45.score(seen) == c45.score(new) == 0.8
assert abs(id3.score(new) - 0.5) < 0.05

# %% [markdown] tags=["en"]
r"""
## The trap

It is tempting to conclude that gain ratio makes id columns harmless. Try it on the table that we began with.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

“用了增益率，就不怕编号这类属性了。”真是这样吗？拿本课开头的表试一试。
"""

# %%
dt.scores(numbered, "play")[["gain", "split_info", "gain_ratio"]].round(3)

# %% [markdown] tags=["en"]
r"""
**On golf the id still wins**, by 0.247 against outlook's 0.156. (That its ratio looks like outlook's gain is a coincidence.) The id of $n$ rows always scores $\mathrm{Ent}(D) / \log_2 n$, which is no great penalty when $n$ is small. Gain ratio weakens the bias; it does not remove it. Drop ids, names and order numbers before you grow a tree.

The other slip is to say that C4.5 takes the largest gain ratio. That rule would have chosen the birthday. The shortlist comes first.
"""

# %% [markdown] tags=["zh"]
r"""
**在高尔夫数据集上，编号仍然胜出**：增益率 0.247，高于“天气”的 0.156。（这个 0.247 与“天气”的信息增益看上去相同，纯属巧合。）$n$ 个样本的编号，增益率总是 $\mathrm{Ent}(D) / \log_2 n$，样本少时这点惩罚并不够。增益率只能减轻偏好，不能根除；编号、姓名、订单号之类的列，建树之前就该删掉。

另一个常见说法是“C4.5 选增益率最大的属性”。照这样做，选中的就是“生日”了。别忘了前面还有一步初选。
"""

# %% tags=["claims"]
assert round(dt.gain_ratio(golf, "play", "id"), 3) == 0.247
assert dt.grow(numbered, "play", method="c4.5").steps[0].column == "id"

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Work out a gain ratio with pencil and paper: first the gain, then the IV, then divide. As a check, the IV cannot be more than $\log_2 V$.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 用纸笔算一个增益率：先求信息增益，再求固有值，最后相除。固有值不会超过 $\log_2 V$，可以用来验算。
"""

# %%
dt.exercise("gain-ratio", seed=4)

# %% [markdown] tags=["en"]
r"""
**2.** Grow a whole tree by C4.5. At each node, make the shortlist before you compare the ratios. Allow about 15 minutes.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 用 C4.5 完整地生成一棵树。每个结点都要先初选，再比较增益率。大约需要 15 分钟。
"""

# %%
dt.exercise("grow-c4.5", seed=1)

# %% [markdown] tags=["en"]
r"""
**3.** Write `my_gain_ratio(groups)`. Its argument holds a list of class counts for each branch: outlook is `[[2, 3], [4, 0], [3, 2]]`. You may call `dt.entropy(counts=...)`. You will need it for the parent, for each branch, and for the branches' sizes. Return 0 if the IV is 0.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 编写函数 `my_gain_ratio(groups)`。参数里每个分支对应一个列表，记录各类样本数，例如“天气”是 `[[2, 3], [4, 0], [3, 2]]`。可以调用 `dt.entropy(counts=...)`：父结点、各个分支、各分支的大小，三处都用得上。固有值为 0 时返回 0。
"""

# %%
dt.exercise("write-gain-ratio")


# %%
def my_gain_ratio(groups):
    return ...  # replace this line with your code


dt.exercise("write-gain-ratio").check(my_gain_ratio)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(4)

# %% tags=["claims"]
sizes_of_four = [[90, 10], [50, 50], [25, 25, 25, 25], [80, 10, 10]]
assert [round(dt.entropy(one), 3) for one in sizes_of_four] == [0.469, 1, 2, 0.922]
ratio_of_gain = {0.40: 0.35, 0.50: 0.20, 0.10: 0.50, 0.20: 0.40}
assert round(sum(ratio_of_gain) / 4, 9) == 0.30 and sum(ratio_of_gain.values()) / 4 < 0.40
assert max((gain for gain in ratio_of_gain if gain >= 0.30), key=ratio_of_gain.get) == 0.40
shuffled = golf.assign(**{"play": golf["play"].to_numpy()[::-1]})
moved = (dt.scores(shuffled) - dt.scores(golf)).abs().max()
assert moved["split_info"] == 0 and moved["gain"] > 0.01 and moved["gain_ratio"] > 0.01

# %% [markdown] tags=["en"]
r"""
## Summary

- Small branches are often pure by luck, so information gain favours columns with many values.
- $\mathrm{IV}(a)$ is the entropy of the branches' sizes. Gain ratio is gain divided by IV.
- The bare ratio favours columns with few values and lopsided splits, so C4.5 compares ratios only among columns with at least the average gain.
- An id can still win. Remove it yourself.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.2.2. It says “above the average” where we say “at least”, which leaves a shortlist even when all the gains are equal. It prints the id's IV as 4.088; $\log_2 17$ rounds to 4.087.
- Li Hang, *Statistical Learning Methods*, sections 5.2.3 and 5.3.2. He writes $g_R(D, A)$ for the ratio and $H_A(D)$ for IV, and his C4.5 takes the largest ratio with no shortlist. To grow his tree, pass `method="c4.5", shortlist=False`.
- Quinlan's 1986 paper, *Induction of Decision Trees*, prints outlook's IV as 1.578 and humidity's ratio as 0.151; the exact values round to 1.577 and 0.152.

Both of our scores rest on entropy. The next lesson measures how mixed the rows are with no logarithm at all, and meets a method that only ever splits in two.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 小分支容易碰巧变纯，所以信息增益偏爱取值多的属性。
- 固有值 $\mathrm{IV}(a)$ 是各分支大小的信息熵；增益率等于信息增益除以固有值。
- 单看增益率又会偏爱取值少的属性和不均衡的划分，所以 C4.5 只在信息增益不低于平均值的属性中比较增益率。
- 编号仍有可能胜出，应当事先删掉。

## 对照教材

- 周志华《机器学习》4.2.2 节。书中的说法是“高于平均水平”，这里取“不低于”，这样即使各属性的增益全都相等，也有属性入围。书中编号的固有值印作 4.088，而 $\log_2 17$ 四舍五入为 4.087。
- 李航《统计学习方法》5.2.3 节、5.3.2 节。书中称增益率为“信息增益比”，记作 $g_R(D, A)$，固有值记作 $H_A(D)$；其 C4.5 算法直接取信息增益比最大者，没有初选这一步；指定 `method="c4.5", shortlist=False` 即可按他的算法建树。
- Quinlan 1986 年的论文 *Induction of Decision Trees* 中，“天气”的固有值印作 1.578，“湿度”的增益率印作 0.151；精确值四舍五入后是 1.577 和 0.152。

信息增益和增益率都建立在信息熵之上。下一课介绍一种不用对数的纯度度量，以及一种每次只分两支的算法。
"""

# %% tags=["claims"]
import math

assert abs(math.log2(17) - 4.088) < 0.001  # as printed
assert abs(dt.split_info(golf, "play", "outlook") - 1.578) < 0.001
assert abs(dt.gain_ratio(golf, "play", "humidity") - 0.151) < 0.001
