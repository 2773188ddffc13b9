# %% [raw]
# tables = ["golf"]
#
# [zh]
# "chance {p:.3f}: {surprise(p):.3f} bits" = "概率 {p:.3f}：{surprise(p):.3f} 比特"
# "the same as -log2(p)" = "即 -log2(p)"
# "from counts" = "传入各类的样本数"
# "from a table and its class column" = "传入数据表和类别所在的列"
# "replace this line with your code" = "把这一行换成你的代码"

# %% [markdown] tags=["en"]
r"""
# 01 · Entropy

A golfer played on 9 of the last 14 days and stayed at home on 5. **How unsure are you about any
one of those days, as a number?** A decision tree needs that number: it grows by asking whichever
question leaves it least unsure.

After this lesson you can…

- say why surprise is measured by $-\log_2 p$;
- work out the entropy of a set of rows, by hand and in Python;
- tell at a glance which sets have the least entropy and which the most.
"""

# %% [markdown] tags=["zh"]
r"""
# 01 · 信息熵

过去 14 天里，某人有 9 天去打了高尔夫，5 天没去。随便挑一天让你猜他去没去，**你有多拿不准？能用一个数说清楚吗？** 决策树离不开这个数：它每一步都要挑出最能减少不确定性的那个问题。

学完本课，你能……

- 说明为什么用 $-\log_2 p$ 衡量一件事有多意外；
- 用手算和 Python 两种方式求出样本集合的信息熵；
- 一眼看出什么样的集合信息熵最小，什么样的最大。
"""

# %%
from math import e, log2

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. How mixed is a set of rows?

Here are the 14 days, one to a row. The last column, *play*, is what we want to predict. Its
values, *yes* and *no*, are the **classes**. For now, look at that column alone.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 一组样本有多“杂”？

下表记录了这 14 天，每一行是一个**样本**（sample）。最后一列“打高尔夫”是我们要预测的，它的取值“是”和“否”称为**类别**（class）。眼下先只看这一列。
"""

# %%
golf = dt.load("golf")
golf

# %% [markdown] tags=["en"]
r"""
Imagine drawing one row at random and guessing its class. If all 14 said *yes*, you could not go
wrong: such a set is **pure**. At 7 to 7 you might as well toss a coin. Our 9 to 5 lies between.

To say exactly where, we take two steps: measure the surprise of one draw, then average it.

## 2. The surprise of one outcome

Write $s(p)$ for your **surprise** when something of probability $p$ happens. We have three
wishes for it:

1. What is certain is no surprise: $s(1) = 0$.
2. The rarer the outcome, the greater the surprise.
3. Independent surprises add up. Hearing how two separate coins fell tells you twice as much as
   hearing about one.
"""

# %% [markdown] tags=["zh"]
r"""
设想随机抽出一个样本，猜它的类别。如果 14 个全为“是”，闭着眼也能猜对，这样的集合称为**纯**（pure）的；如果是 7 比 7，那就和抛硬币没有两样。9 比 5 介于两者之间。

到底处在什么位置？我们分两步走：先衡量抽一次有多意外，再求平均。

## 2. 一个结果有多意外

概率为 $p$ 的事情发生了，把你感到的意外程度（surprise）记作 $s(p)$。越意外的消息，带来的信息越多，所以信息论把这个量称为**自信息**（self-information）。我们对它提三条要求：

1. 必然发生的事毫不意外：$s(1) = 0$。
2. 概率越小，越意外。
3. 相互独立的事，意外程度可以相加：得知两枚硬币的结果，信息量是得知一枚的两倍。
"""

# %% [markdown] tags=["en"]
r"""
The third wish decides the formula. Two independent outcomes, with probabilities $p$ and $q$, both
happen with probability $pq$. So we need

$$s(pq) = s(p) + s(q).$$

Call the surprise of one fair coin **1 bit**: $s(\tfrac12) = 1$. Then
$s(\tfrac14) = s(\tfrac12) + s(\tfrac12) = 2$ and $s(\tfrac18) = 3$. Each halving of the chance
adds one bit.
"""

# %% [markdown] tags=["zh"]
r"""
起决定作用的是第三条。两件独立的事，概率分别为 $p$ 和 $q$，同时发生的概率是 $pq$，于是必须有

$$s(pq) = s(p) + s(q).$$

把抛一枚均匀硬币的信息量定为 1 **比特**（bit），即 $s(\tfrac12) = 1$。那么 $s(\tfrac14) = s(\tfrac12) + s(\tfrac12) = 2$，$s(\tfrac18) = 3$：概率每减半一次，就多 1 比特。
"""

# %% [markdown] tags=["en"]
r"""
So surprise counts halvings: if $p = (\tfrac12)^n$, then $s(p) = n$. Fractions work too: two independent
outcomes of probability $(\tfrac12)^{1/2}$ together make one coin, so each brings half a bit. Any other $n$ lies
between fractions as close to it as we like, and by the second wish its surprise lies between theirs, so
$s(p) = n$ for every $n \ge 0$. Now $p = (\tfrac12)^n$ means $\log_2 p = -n$, so

$$s(p) = -\log_2 p = \log_2 \frac1p.$$

Mind the minus sign. The logarithm of a probability is zero or negative, and the minus turns it
the right way up.
"""

# %% [markdown] tags=["zh"]
r"""
可见自信息数的就是“减半了几次”：若 $p = (\tfrac12)^n$，则 $s(p) = n$。$n$ 是分数也一样：两件概率为 $(\tfrac12)^{1/2}$ 的独立事件合起来相当于一枚硬币，所以各有半个比特。再由第二条要求的单调性，结论对一切 $n \ge 0$ 都成立。而 $p = (\tfrac12)^n$ 就是 $\log_2 p = -n$，于是

$$s(p) = -\log_2 p = \log_2 \frac1p.$$

别丢了负号：概率的对数不会大于零，添上负号，信息量才不是负数。
"""


# %%
def surprise(p):
    return log2(1 / p)  # the same as -log2(p)


for p in [1, 1 / 2, 1 / 4, 1 / 8, 9 / 14, 5 / 14]:
    print(f"chance {p:.3f}: {surprise(p):.3f} bits")

# %% [markdown] tags=["en"]
r"""
## 3. Entropy is average surprise

The last two lines are our golfer's. A *yes* brings 0.637 bits of surprise, and comes 9 times in
14. A *no* brings 1.485 bits, and comes 5 times in 14. So the average draw brings

$$\frac{9}{14} \times 0.637 + \frac{5}{14} \times 1.485 = 0.940 \text{ bits}.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 信息熵就是平均的意外程度

最后两行正是高尔夫的例子：抽到“是”有 0.637 比特的信息量，14 次里出现 9 次；抽到“否”有 1.485 比特，14 次里出现 5 次。平均每抽一次，得到的比特数是

$$\frac{9}{14} \times 0.637 + \frac{5}{14} \times 1.485 = 0.940.$$
"""

# %%
average = 9 / 14 * surprise(9 / 14) + 5 / 14 * surprise(5 / 14)
round(average, 3)

# %% [markdown] tags=["en"]
r"""
This average is the **entropy**. Call the set of rows $D$, its number of classes $|\mathcal{Y}|$,
and the share of its rows that are in class $k$, $p_k$. Multiply each share by its surprise, and
add up:

$$\mathrm{Ent}(D) = \sum_{k=1}^{|\mathcal{Y}|} p_k \cdot (-\log_2 p_k)
= -\sum_{k=1}^{|\mathcal{Y}|} p_k \log_2 p_k.$$

A class with no rows is never drawn, so it adds nothing: we count $0 \log_2 0$ as $0$.
"""

# %% [markdown] tags=["zh"]
r"""
这个平均值就是**信息熵**（entropy）。记样本集合为 $D$，类别数为 $|\mathcal{Y}|$，第 $k$ 类样本所占的比例为 $p_k$。把每一类的比例乘以它的自信息，再求和：

$$\mathrm{Ent}(D) = \sum_{k=1}^{|\mathcal{Y}|} p_k \cdot (-\log_2 p_k)
= -\sum_{k=1}^{|\mathcal{Y}|} p_k \log_2 p_k.$$

没有样本的类别永远抽不到，对平均值没有贡献，因此约定 $0 \log_2 0 = 0$。
"""

# %% [markdown] tags=["en"]
r"""
`dt.entropy` does this sum for you, and `dt.explain` writes it out, which is handy for checking
your own working.
"""

# %% [markdown] tags=["zh"]
r"""
`dt.entropy` 直接给出结果；`dt.explain` 则把算式写出来，方便你核对自己的手算过程。
"""

# %%
print(round(dt.entropy([9, 5]), 3))  # from counts
print(round(dt.entropy(golf, "play"), 3))  # from a table and its class column

# %%
dt.explain("entropy", golf, "play")

# %% tags=["claims"]
assert (golf["play"] == "yes").sum() == 9 and len(golf) == 14
assert abs(average - dt.entropy(golf, "play")) < 1e-12 and round(average, 3) == 0.940
assert (round(surprise(9 / 14), 3), round(surprise(5 / 14), 3)) == (0.637, 1.485)

# %% [markdown] tags=["en"]
r"""
## 4. Two classes

With two classes, one number tells all: the share $p$ of *yes*. Below, each class is a block, as
wide as its share and as tall as its surprise. Level the blocks like sand, and their height is the
entropy.

**Predict.** Pick an answer below, and the figure appears. Then move the slider from end to end, and
find where the entropy is greatest.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 两个类别

只有两类时，知道“是”的比例 $p$ 就够了。下图把每一类画成一个方块：宽是它的比例，高是它的自信息。把方块像沙堆一样推平，得到的高度就是信息熵。

**先猜一猜。** 先在下面选一个答案，图才会出现。然后把滑块从一端拖到另一端，找一找信息熵在哪里最大。
"""

# %%
dt.guess("01/rare-class", dt.explore(dt.scenes.two_classes()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The entropy falls. The *no* block gets thin faster than it gets tall: at $p = 0.95$ a *no* brings 4.322
bits, but only once in 20 draws, and the entropy is 0.286. At either end the set is pure and the
entropy is 0. The peak is 1 bit, at $p = 0.5$.

Notice how flat the top is. A mix of 9 to 5 looks lopsided, yet it keeps 94% of a coin's
uncertainty.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

信息熵变小。“否”的方块虽然在变高，但变窄得更快：$p = 0.95$ 时，抽到“否”有 4.322 比特，可是 20 次里才遇到 1 次，信息熵只有 0.286。在两个端点，集合是纯的，信息熵为 0；在 $p = 0.5$ 处取得最大值 1 比特。

注意曲线的顶部很平：9 比 5 看上去已经偏向一边，不确定性却仍有抛硬币的 94%。

</details>
"""

# %% tags=["claims"]
assert round(surprise(0.05), 3) == 4.322 and round(dt.entropy([0.95, 0.05]), 3) == 0.286
assert max(range(21), key=lambda k: dt.entropy(counts=[k, 20 - k])) / 20 == 0.5
assert dt.entropy([7, 7]) == 1 and dt.entropy([14, 0]) == 0
assert dt.entropy([0.95, 0.05]) < dt.entropy([0.8, 0.2])

# %% [markdown] tags=["en"]
r"""
## 5. More classes

Take 16 rows: 8 of class A, 4 of B and 4 of C. The surprises are 1, 2 and 2 bits, so the entropy is
$\tfrac12 \times 1 + \tfrac14 \times 2 + \tfrac14 \times 2 = 1.5$ bits.

You can read that as a count of yes-or-no questions. Ask “Is it A?” Half the time you are done;
otherwise “Is it B?” settles it. That makes 1.5 questions on average, and no way of asking can
average fewer than the entropy.

**Predict.** Does the size of a set matter? After your guess, look for the counts that give three
classes the most entropy. Then empty one class after another.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 更多类别

设有 16 个样本，A 类 8 个，B 类和 C 类各 4 个。三类的自信息分别是 1、2、2 比特，信息熵为 $\tfrac12 \times 1 + \tfrac14 \times 2 + \tfrac14 \times 2 = 1.5$ 比特。

这个数可以理解为“要问几个是非题”。先问“是 A 吗？”，有一半机会一问就中；否则再问“是 B 吗？”便能确定。平均要问 1.5 次。无论怎样设计问法，平均次数都不会少于信息熵。

**先猜一猜。** 集合的大小要不要紧？猜完之后，找一找三类的样本数怎样分配时信息熵最大，再把各类逐个调到 0。
"""

# %%
dt.guess("01/halved-counts", dt.explore(dt.scenes.many_classes()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Any equal counts give the most, $\log_2 3 = 1.585$ bits. Halving changes nothing, because entropy
sees only the shares, never the size of the set. With two classes left the ceiling is 1 bit, and
with one it is 0.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

三类一样多时最大，为 $\log_2 3 = 1.585$ 比特。同时减半没有任何影响：信息熵只看比例，不看集合的大小。只剩两类时上限是 1 比特，只剩一类时为 0。

</details>
"""

# %% tags=["claims"]
from itertools import product

assert dt.entropy([8, 4, 4]) == dt.entropy([4, 2, 2]) == 1.5 and round(log2(3), 3) == 1.585
for counts in product(range(1, 6), repeat=3):
    assert (dt.entropy(counts=counts) > log2(3) - 1e-12) == (len(set(counts)) == 1)

# %% [markdown] tags=["en"]
r"""
The same holds for any number of classes; call it $K$, short for $|\mathcal{Y}|$. In a pure set the one class has surprise $-\log_2 1 = 0$.
With $K$ equal shares, every draw has surprise $-\log_2 \tfrac1K = \log_2 K$, so that is the
average too. Every other mix of $K$ classes lies between:

$$0 \le \mathrm{Ent}(D) \le \log_2 K.$$

<details><summary>Why no mix can exceed the even one</summary>

The graph of $\log_2$ bends downwards, so an average of logarithms is at most the logarithm of the
average (Jensen's inequality). Apply that to the numbers $1/p_k$, leaving out any class with no rows:

$$\sum_{k=1}^{K} p_k \log_2 \frac{1}{p_k} \le \log_2 \sum_{k=1}^{K} p_k \cdot \frac{1}{p_k} = \log_2 K.$$

</details>
"""

# %% [markdown] tags=["zh"]
r"""
类别再多也是如此，下面把类别数 $|\mathcal{Y}|$ 简记为 $K$。纯的集合只有一类，自信息为 $-\log_2 1 = 0$；$K$ 类比例相同时，每次抽取的自信息都是 $-\log_2 \tfrac1K = \log_2 K$，平均值自然也是它。$K$ 个类别的其他分布都介于两者之间：

$$0 \le \mathrm{Ent}(D) \le \log_2 K.$$

<details><summary>为什么均匀分布的信息熵最大</summary>

$\log_2$ 的图像是向上凸的，所以“对数的平均”不超过“平均的对数”，这就是 Jensen 不等式。去掉没有样本的类别，把它用在 $1/p_k$ 上：

$$\sum_{k=1}^{K} p_k \log_2 \frac{1}{p_k} \le \log_2 \sum_{k=1}^{K} p_k \cdot \frac{1}{p_k} = \log_2 K.$$

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

You work out the golfer's entropy on a calculator and get 0.652, not 0.940. You pressed **ln**, the
logarithm to base $e$, which measures entropy in **nats**. The **log** key, base 10, measures it in
**hartleys**. Python's `math.log` is ln too.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

用计算器算高尔夫数据的信息熵，得到的是 0.652 而不是 0.940？多半是按了 **ln** 键。以 $e$ 为底，信息熵的单位是**奈特**（nat）；按 **log** 键则以 10 为底，单位是**哈特莱**（hartley）。Python 的 `math.log` 默认也是 ln。
"""

# %%
round(dt.entropy([9, 5], base=e), 3)

# %% [markdown] tags=["en"]
r"""
**Predict.** A tree uses entropy to compare groups of rows, so what matters is which group comes out higher.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 决策树用信息熵来比较不同的样本集合，所以要紧的是谁大谁小。
"""

# %%
dt.guess("01/change-of-unit", dt.explore(dt.scenes.bits_or_nats()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

No group changes place. Since $\ln p = \ln 2 \times \log_2 p$, every entropy in nats is $\ln 2 = 0.693$ times its
value in bits, just as every length in metres is a fixed multiple of its length in feet. All
comparisons come out alike, so **the base changes the unit, not the tree**.

The real mistake is to mix them. The same 14 days measure 0.940 in bits and 0.652 in nats; subtract
one from the other and you seem to have learnt something from nothing. This course uses bits.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

名次不会变。因为 $\ln p = \ln 2 \times \log_2 p$，任何信息熵的奈特数都是比特数的 $\ln 2 = 0.693$ 倍，好比把“尺”换成“米”，谁高谁矮不会变。所有比较的结果都一样，所以**换底只改变单位，不改变决策树**。

真正的错误是混用。同样这 14 天，按比特算是 0.940，按奈特算是 0.652，两者一减，就凭空“减少”了不确定性。本课程默认用比特。

</details>
"""

# %% tags=["claims"]
assert round(dt.entropy([9, 5], base=e), 3) == 0.652
assert round(dt.entropy([9, 5], base=e) / dt.entropy([9, 5]), 3) == 0.693
for counts in product(range(1, 10), repeat=2):
    assert abs(dt.entropy(counts=counts, base=e) * log2(e) - dt.entropy(counts=counts)) < 1e-12

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Work this one with pencil and calculator, to three decimal places. If your calculator has no
$\log_2$, use $\log_2 p = \ln p / \ln 2$. Type your answer in the box, and press **Check**. (You can
also mark an answer from code, with `entropy_task.check(0.5)`.)
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 用纸笔和计算器完成，保留三位小数。计算器上没有 $\log_2$ 的话，可以用换底公式 $\log_2 p = \ln p / \ln 2$。把答案填进方框，再点“提交”。（也可以用代码判分，如 `entropy_task.check(0.5)`。）
"""

# %%
entropy_task = dt.exercise("entropy", seed=1)
entropy_task

# %% tags=["claims"]
assert entropy_task.check(1.432) and not entropy_task.check(0.5)

# %% [markdown] tags=["en"]
r"""
**2.** This time, estimate first. What is the ceiling, and is this set near it or far below? Then
calculate.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 这一题先估后算：信息熵的上限是多少？这组样本离上限是远还是近？
"""

# %%
dt.exercise("entropy", seed=4)

# %% [markdown] tags=["en"]
r"""
**3.** Write `my_entropy(counts)`. It takes a list of class counts, such as `[9, 5]`, and returns
the entropy in bits. It must cope with any number of classes, and with a count of 0.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 编写函数 `my_entropy(counts)`：输入各类样本数的列表（如 `[9, 5]`），返回以比特为单位的信息熵。类别数不限，某一类的样本数可能为 0。
"""

# %%
dt.exercise("write-entropy")


# %%
def my_entropy(counts):
    return ...  # replace this line with your code


dt.exercise("write-entropy").check(my_entropy)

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
dt.quiz(1)

# %% tags=["claims"]
assert [surprise(p) for p in (1 / 2, 1 / 4, 1 / 8)] == [1, 2, 3]
changes = [[9, 7], [11, 5], [18, 10], [5, 9]]
assert [dt.entropy(new) > dt.entropy([9, 5]) + 1e-12 for new in changes] == [1, 0, 0, 0]
sets = [[12, 12, 12], [500, 500], [97, 1, 1, 1], [40, 20, 20]]
assert [round(dt.entropy(one), 3) for one in sets] == [1.585, 1, 0.242, 1.5]
assert log2(2) < 1.3 < log2(3) and dt.entropy([97, 1, 1, 1]) < 1.3 < dt.entropy([1, 1, 1, 1])
assert round(0.6 / 0.693, 2) == 0.87 > 0.8 and round(0.6 * 0.693, 2) == 0.42

# %% [markdown] tags=["en"]
r"""
## Summary

- An outcome of probability $p$ brings $-\log_2 p$ bits of surprise. The logarithm is what makes
  independent surprises add up.
- Entropy is the average surprise: $\mathrm{Ent}(D) = -\sum_k p_k \log_2 p_k$. For 9 to 5 it is
  0.940 bits.
- It is 0 for a pure set, and greatest, $\log_2 K$, for $K$ classes in equal shares.
- The base of the logarithm only sets the unit. Choose one and keep to it.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.2.1, equation 4.1. We use his notation.
- Li Hang, *Statistical Learning Methods*, section 5.2.2. He writes $H(D)$ for $\mathrm{Ent}(D)$,
  and calls it the *empirical* entropy, because the shares are counted from data.

So far we have guessed without looking out of the window. How much of the 0.940 bits is left once
we know the weather? That is the next lesson.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 概率为 $p$ 的结果，自信息是 $-\log_2 p$ 比特。取对数，是为了让独立事件的信息量可以相加。
- 信息熵是自信息的平均值：$\mathrm{Ent}(D) = -\sum_k p_k \log_2 p_k$。9 比 5 的信息熵是 0.940 比特。
- 集合是纯的，信息熵为 0；$K$ 类比例相同，信息熵最大，为 $\log_2 K$。
- 对数的底只决定单位。选定一种，就不要中途更换。

## 对照教材

- 周志华《机器学习》4.2.1 节，式 (4.1)。本课程沿用该书的记号。
- 李航《统计学习方法》5.2.2 节。书中把 $\mathrm{Ent}(D)$ 记作 $H(D)$；由于比例是从数据中统计出来的，称之为**经验熵**（empirical entropy）。

到现在为止，我们都没看天气就在猜。如果先看一眼窗外，这 0.940 比特还会剩下多少？这是下一课的问题。
"""
